//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function here is the twin of a portable one, four lanes at a time.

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

// func cruiseAVX2(m *Mask, f *Flock, rows int, constants *[5]float64, held *uint64)
TEXT ·cruiseAVX2(SB), NOSPLIT, $0-40
	MOVQ         m+0(FP), AX
	MOVQ         Mask_words(AX), SI
	VBROADCASTSD Mask_scale(AX), Y8
	VPBROADCASTQ Mask_wrap(AX), Y9
	VPBROADCASTQ Mask_shift(AX), Y10
	MOVQ         constants+24(FP), DX
	VBROADCASTSD 0(DX), Y11           // dt
	VBROADCASTSD 8(DX), Y12           // longest
	VBROADCASTSD 16(DX), Y13          // 0.5
	VBROADCASTSD 24(DX), Y14          // Spent
	VBROADCASTSD 32(DX), Y15          // rounder
	MOVQ         f+8(FP), AX
	MOVQ         Flock_X(AX), R8
	MOVQ         Flock_Y(AX), R9
	MOVQ         Flock_VX(AX), R10
	MOVQ         Flock_VY(AX), R11
	MOVQ         Flock_Range(AX), R12
	MOVQ         rows+16(FP), R13
	MOVQ         held+32(FP), DI
	XORQ         AX, AX               // row

word:
	XORQ BX, BX // a bit for each row that moves

four:
	// The step is Y0, Y1, and Y2 is its length.
	VMULPD  (R10)(AX*8), Y11, Y0
	VMULPD  (R11)(AX*8), Y11, Y1
	VMULPD  Y0, Y0, Y2
	VMULPD  Y1, Y1, Y3
	VADDPD  Y3, Y2, Y2
	VSQRTPD Y2, Y2

	// Y3 is the cell at the middle of the step.
	VMULPD  Y13, Y0, Y3
	VMULPD  Y13, Y1, Y4
	VADDPD  (R8)(AX*8), Y3, Y3
	VADDPD  (R9)(AX*8), Y4, Y4
	VMULPD  Y8, Y3, Y3
	VMULPD  Y8, Y4, Y4
	VADDPD  Y15, Y3, Y3
	VADDPD  Y15, Y4, Y4
	VPAND   Y9, Y3, Y3
	VPAND   Y9, Y4, Y4
	VPSLLVQ Y10, Y4, Y4
	VPOR    Y4, Y3, Y3

	// The sign of Y6 is that cell's bit.
	VPSRLQ     $6, Y3, Y4
	VPCMPEQQ   Y5, Y5, Y5
	VPXOR      Y6, Y6, Y6
	VPGATHERQQ Y5, (SI)(Y4*8), Y6
	VPSLLQ     $58, Y3, Y3
	VPSRLQ     $58, Y3, Y3
	VPSRLVQ    Y3, Y6, Y6
	VPSLLQ     $63, Y6, Y6

	// The sign of Y6 says whether to move, and Y4 is the range that would be left.
	VMOVUPD (R12)(AX*8), Y7
	VSUBPD  Y2, Y7, Y4
	VCMPPD  $0x1e, Y14, Y4, Y3
	VCMPPD  $0x12, Y12, Y2, Y5
	VPAND   Y5, Y3, Y3
	VPANDN  Y3, Y6, Y6

	VMOVUPD   (R8)(AX*8), Y2
	VMOVUPD   (R9)(AX*8), Y3
	VADDPD    Y0, Y2, Y0
	VADDPD    Y1, Y3, Y1
	VBLENDVPD Y6, Y0, Y2, Y0
	VBLENDVPD Y6, Y1, Y3, Y1
	VBLENDVPD Y6, Y4, Y7, Y4
	VMOVUPD   Y0, (R8)(AX*8)
	VMOVUPD   Y1, (R9)(AX*8)
	VMOVUPD   Y4, (R12)(AX*8)

	VMOVMSKPD Y6, DX
	ORQ       DX, BX
	RORQ      $4, BX
	ADDQ      $4, AX
	TESTQ     $63, AX
	JNE       four

	NOTQ BX
	MOVQ BX, (DI)
	ADDQ $8, DI
	CMPQ AX, R13
	JLT  word
	VZEROUPPER
	RET
