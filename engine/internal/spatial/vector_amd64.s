//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function here is the twin of a portable one, four lanes at a time.
// The only fused products are by a power of two, which are exact.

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

// The constants, as cruiseVector lays them out.
#define DT      0(DX)
#define LONGEST 32(DX)
#define SPENT   64(DX)
#define ROUNDER 96(DX)

// STEP works out four rows: where they would end (x, y), the range that they
// would have left, and whether both range and length allow that. It leaves the
// cell at the middle of each step in the low bits of Y12 and Y13.
#define STEP(offset, x, y, left, allowed) \
	VMOVUPD     DT, y                    \
	VMULPD      offset(R10)(AX*8), y, x  \
	VMULPD      offset(R11)(AX*8), y, y  \
	VMULPD      x, x, Y12                \
	VMULPD      y, y, Y13                \
	VADDPD      Y13, Y12, Y12            \
	VSQRTPD     Y12, Y12                 \
	VMOVUPD     offset(R12)(AX*8), left  \
	VSUBPD      Y12, left, left          \
	VCMPPD      $0x12, LONGEST, Y12, Y12 \
	VCMPPD      $0x1e, SPENT, left, Y13  \
	VPAND       Y12, Y13, allowed        \
	VADDPD      offset(R8)(AX*8), x, x   \
	VADDPD      offset(R9)(AX*8), y, y   \
	VADDPD      offset(R8)(AX*8), x, Y12 \
	VADDPD      offset(R9)(AX*8), y, Y13 \
	VFMADD213PD ROUNDER, Y15, Y12        \
	VFMADD213PD ROUNDER, Y15, Y13

// KEEP stores the lanes of value whose signs in moves are set.
#define KEEP(value, moves, address) \
	VMOVUPD   address, Y12           \
	VBLENDVPD moves, value, Y12, Y12 \
	VMOVUPD   Y12, address

// MOVE commits the four rows that are allowed and not covered, and notes them in BX.
#define MOVE(offset, x, y, left, allowed, covered) \
	VPANDN    allowed, covered, allowed    \
	KEEP(x, allowed, offset(R8)(AX*8))     \
	KEEP(y, allowed, offset(R9)(AX*8))     \
	KEEP(left, allowed, offset(R12)(AX*8)) \
	VMOVMSKPD allowed, CX                  \
	ORQ       CX, BX                       \
	RORQ      $4, BX

// func cruiseAVX2(m *Mask, f *Flock, rows int, constants *[4][4]float64, held *uint64)
TEXT ·cruiseAVX2(SB), NOSPLIT, $0-40
	MOVQ         m+0(FP), AX
	MOVQ         Mask_words(AX), SI
	VBROADCASTSD Mask_halfScale(AX), Y15
	VPBROADCASTD Mask_wrap(AX), Y14
	VPBROADCASTD Mask_shift(AX), Y11
	VPCMPEQD     Y10, Y10, Y10
	VPSRLD       $27, Y10, Y10           // 31
	MOVQ         f+8(FP), AX
	MOVQ         Flock_X(AX), R8
	MOVQ         Flock_Y(AX), R9
	MOVQ         Flock_VX(AX), R10
	MOVQ         Flock_VY(AX), R11
	MOVQ         Flock_Range(AX), R12
	MOVQ         rows+16(FP), R13
	MOVQ         constants+24(FP), DX
	MOVQ         held+32(FP), DI
	XORQ         AX, AX                  // row

word:
	XORQ BX, BX // a bit for each row that moves

eight:
	STEP(0, Y0, Y1, Y2, Y3)
	VMOVAPD Y12, Y8
	VMOVAPD Y13, Y9
	STEP(32, Y4, Y5, Y6, Y7)

	// Y8 becomes eight cell numbers of 32 bits, in the order 0 1 4 5 2 3 6 7.
	VSHUFPS $0x88, Y12, Y8, Y8
	VSHUFPS $0x88, Y13, Y9, Y9
	VPAND   Y14, Y8, Y8
	VPAND   Y14, Y9, Y9
	VPSLLVD Y11, Y9, Y9
	VPOR    Y9, Y8, Y8

	// Each cell's bit goes to the sign of its row's lane, in Y8 or Y9.
	VPSRLD     $5, Y8, Y12
	VPCMPEQD   Y13, Y13, Y13
	VPXOR      Y9, Y9, Y9
	VPGATHERDD Y13, (SI)(Y12*4), Y9
	VPANDN     Y10, Y8, Y8
	VPSLLVD    Y8, Y9, Y9
	VUNPCKLPS  Y9, Y9, Y8
	VUNPCKHPS  Y9, Y9, Y9

	MOVE(0, Y0, Y1, Y2, Y3, Y8)
	MOVE(32, Y4, Y5, Y6, Y7, Y9)
	ADDQ  $8, AX
	TESTQ $63, AX
	JNE   eight

	NOTQ BX
	MOVQ BX, (DI)
	ADDQ $8, DI
	CMPQ AX, R13
	JLT  word
	VZEROUPPER
	RET
