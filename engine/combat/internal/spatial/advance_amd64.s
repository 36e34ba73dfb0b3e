//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the twin of advancePortable, eight rows at a time. Its only fused
// products are by a power of two, which are exact.

// The constants, as advanceVector lays them out.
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

// CHOOSE leaves in value its own lanes where the signs in moves are set, and else those at address.
#define CHOOSE(value, moves, address) \
	VMOVUPD   address, Y12 \
	VBLENDVPD moves, value, Y12, value

// SETTLE decides four rows: those that are allowed and not covered move, and are noted in BX.
#define SETTLE(offset, x, y, left, allowed, covered) \
	VPANDN    allowed, covered, allowed      \
	CHOOSE(x, allowed, offset(R8)(AX*8))     \
	CHOOSE(y, allowed, offset(R9)(AX*8))     \
	CHOOSE(left, allowed, offset(R12)(AX*8)) \
	VMOVMSKPD allowed, CX                    \
	ORQ       CX, BX                         \
	RORQ      $4, BX

// The processor's own prefetching stops at the end of each page.
#define AHEAD 1024

// func advanceAVX2(m *Mask, f *Points, rows int, constants *[4][4]float64, held *uint64)
TEXT ·advanceAVX2(SB), NOSPLIT, $0-40
	MOVQ         m+0(FP), AX
	MOVQ         Mask_words(AX), SI
	VBROADCASTSD Mask_halfScale(AX), Y15
	VPBROADCASTD Mask_wrap(AX), Y14
	VPBROADCASTD Mask_shift(AX), Y11
	VPCMPEQD     Y10, Y10, Y10
	VPSRLD       $27, Y10, Y10           // 31
	MOVQ         f+8(FP), AX
	MOVQ         Points_X(AX), R8
	MOVQ         Points_Y(AX), R9
	MOVQ         Points_VX(AX), R10
	MOVQ         Points_VY(AX), R11
	MOVQ         Points_Range(AX), R12
	MOVQ         rows+16(FP), R13
	MOVQ         constants+24(FP), DX
	MOVQ         held+32(FP), DI
	XORQ         AX, AX                  // row

word:
	XORQ BX, BX // a bit for each row that moves

eight:
	PREFETCHT0 AHEAD(R8)(AX*8)
	PREFETCHT0 AHEAD(R9)(AX*8)
	PREFETCHT0 AHEAD(R10)(AX*8)
	PREFETCHT0 AHEAD(R11)(AX*8)
	PREFETCHT0 AHEAD(R12)(AX*8)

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

	SETTLE(0, Y0, Y1, Y2, Y3, Y8)
	SETTLE(32, Y4, Y5, Y6, Y7, Y9)

	// The stores come last. The columns start alike within their pages, so a load
	// that followed a store would be taken to depend on it.
	VMOVUPD Y0, (R8)(AX*8)
	VMOVUPD Y4, 32(R8)(AX*8)
	VMOVUPD Y1, (R9)(AX*8)
	VMOVUPD Y5, 32(R9)(AX*8)
	VMOVUPD Y2, (R12)(AX*8)
	VMOVUPD Y6, 32(R12)(AX*8)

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
