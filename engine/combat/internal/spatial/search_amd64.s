//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the twin of measurePortable, four lanes at a time.

// EDGES loads four children's edges, less the probe's opposite ones:
// Y0 left, Y1 right, Y2 top, Y3 bottom.
#define EDGES(half) \
	VMOVUPD (node_minX+half)(AX), Y0 \
	VMOVUPD (node_maxX+half)(AX), Y1 \
	VMOVUPD (node_minY+half)(AX), Y2 \
	VMOVUPD (node_maxY+half)(AX), Y3 \
	VSUBPD  Y8, Y0, Y0               \
	VSUBPD  Y6, Y1, Y1               \
	VSUBPD  Y9, Y2, Y2               \
	VSUBPD  Y7, Y3, Y3

// ADMIT stores the keys in Y0, and sets a bit in out for each that is on a
// wanted layer and no greater than limit.
#define ADMIT(half, limit, out) \
	VMOVUPD   Y0, half(CX)                    \
	VCMPPD    $0x12, limit, Y0, Y0            \
	VPAND     (node_layers+half)(AX), Y12, Y1 \
	VPCMPEQQ  Y14, Y1, Y1                     \
	VPANDN    Y0, Y1, Y0                      \
	VMOVMSKPD Y0, out

#define SWEEP(half, out) \
	EDGES(half)        \
	VMULPD Y10, Y0, Y0 \
	VMULPD Y10, Y1, Y1 \
	VMULPD Y11, Y2, Y2 \
	VMULPD Y11, Y3, Y3 \
	VMAXPD Y0, Y1, Y4  \
	VMAXPD Y2, Y3, Y5  \
	VMINPD Y0, Y1, Y0  \
	VMINPD Y2, Y3, Y2  \
	VMAXPD Y2, Y0, Y0  \
	VMAXPD Y14, Y0, Y0 \
	VMINPD Y5, Y4, Y4  \
	VMINPD Y13, Y4, Y4 \
	ADMIT(half, Y4, out)

#define NEARBY(half, out) \
	EDGES(half)        \
	VSUBPD Y1, Y14, Y1 \
	VSUBPD Y3, Y14, Y3 \
	VMAXPD Y1, Y0, Y0  \
	VMAXPD Y3, Y2, Y2  \
	VMAXPD Y14, Y0, Y0 \
	VMAXPD Y14, Y2, Y2 \
	VMULPD Y0, Y0, Y0  \
	VMULPD Y2, Y2, Y2  \
	VADDPD Y2, Y0, Y0  \
	ADMIT(half, Y13, out)

// func measureAVX2(n *node, p *Probe, keys *[fanout]float64) uint8
TEXT ·measureAVX2(SB), NOSPLIT, $0-25
	MOVQ         n+0(FP), AX
	MOVQ         p+8(FP), BX
	MOVQ         keys+16(FP), CX
	VBROADCASTSD (Probe_box+Box_MinX)(BX), Y6
	VBROADCASTSD (Probe_box+Box_MinY)(BX), Y7
	VBROADCASTSD (Probe_box+Box_MaxX)(BX), Y8
	VBROADCASTSD (Probe_box+Box_MaxY)(BX), Y9
	VPBROADCASTQ Probe_layers(BX), Y12
	VBROADCASTSD Probe_limit(BX), Y13
	VXORPD       Y14, Y14, Y14
	CMPB         Probe_sweeps(BX), $0
	JEQ          nearby

	VBROADCASTSD Probe_invX(BX), Y10
	VBROADCASTSD Probe_invY(BX), Y11
	SWEEP(0, DX)
	SWEEP(32, SI)
	JMP          done

nearby:
	NEARBY(0, DX)
	NEARBY(32, SI)

done:
	SHLL $4, SI
	ORL  SI, DX
	MOVB DX, ret+24(FP)
	VZEROUPPER
	RET
