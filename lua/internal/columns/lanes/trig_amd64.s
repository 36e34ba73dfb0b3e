//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// These follow number.Sin, Cos and Atan2 step for step. A lane that those would
// pass to package math is made NaN, and noted in Y15. Y14 holds the sign bit.

#define PAIR(terms, i, z, sum) \
	VMULPD (terms+32*i)(R12), z, sum; \
	VADDPD (terms+32*i+32)(R12), sum, sum

// POLYNOMIAL takes z in Y2 and its square in Y9, and spoils Y5.
#define POLYNOMIAL(terms, sum) \
	PAIR(terms, 0, Y2, sum); \
	PAIR(terms, 2, Y2, Y5); \
	VMULPD Y9, sum, sum; \
	VADDPD Y5, sum, sum; \
	PAIR(terms, 4, Y2, Y5); \
	VMULPD Y9, sum, sum; \
	VADDPD Y5, sum, sum

// EACH_BLOCK applies a macro to both halves of the blocks that have a lane in the mask.
#define EACH_BLOCK(half) \
	VXORPD  Y15, Y15, Y15; \
	VMOVUPD constants_sign(R12), Y14; \
block: \
	CMPB (R11), $0; \
	JEQ  skip; \
	half(0); \
	half(32); \
skip: \
	INCQ      R11; \
	VMOVMSKPD Y15, DX; \
	NEXT; \
	MOVQ      DX, Args_missed(AX)

#define REDUCE(i) \
	VMULPD (constants_quarterTurn+32*i)(R12), Y2, Y3; \
	VSUBPD Y3, Y0, Y0

// SINE adds the quarter turns in Y13, and keeps as much of the argument's sign as Y12 has.
#define SINE(at) \
	VANDNPD   at(SI), Y14, Y0; \
	VANDPD    at(SI), Y12, Y7; \
	VCMPPD    $0x15, constants_maxAngle(R12), Y0, Y8; \
	VMULPD    constants_twoOverPi(R12), Y0, Y1; \
	VADDPD    Y11, Y1, Y1; \
	VSUBPD    Y11, Y1, Y2; \
	VPADDQ    Y13, Y1, Y1; \
	REDUCE(0); \
	REDUCE(1); \
	REDUCE(2); \
	VMULPD    Y0, Y0, Y2; \
	VMULPD    Y2, Y2, Y9; \
	POLYNOMIAL(constants_sine, Y3); \
	POLYNOMIAL(constants_cosine, Y4); \
	VMULPD    Y2, Y0, Y5; \
	VMULPD    Y5, Y3, Y3; \
	VADDPD    Y3, Y0, Y0; \
	VMULPD    Y9, Y4, Y4; \
	VMULPD    constants_half(R12), Y2, Y2; \
	VSUBPD    Y2, Y10, Y2; \
	VADDPD    Y4, Y2, Y2; \
	VPSLLQ    $63, Y1, Y3; \
	VBLENDVPD Y3, Y2, Y0, Y0; \
	VPSLLQ    $62, Y1, Y1; \
	VANDPD    Y14, Y1, Y1; \
	VXORPD    Y7, Y1, Y1; \
	VXORPD    Y1, Y0, Y0; \
	VORPD     Y8, Y0, Y0; \
	VORPD     Y8, Y15, Y15; \
	VMOVUPD   Y0, at(DI)

TEXT ·sinAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	VMOVUPD constants_one(R12), Y10
	VMOVUPD constants_rounder(R12), Y11
	VMOVUPD constants_sign(R12), Y12
	VPXOR   Y13, Y13, Y13
	EACH_BLOCK(SINE)
	RET

TEXT ·cosAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	VMOVUPD  constants_one(R12), Y10
	VMOVUPD  constants_rounder(R12), Y11
	VPXOR    Y12, Y12, Y12
	VPCMPEQQ Y13, Y13, Y13
	VPSRLQ   $63, Y13, Y13
	EACH_BLOCK(SINE)
	RET

// REFLECT replaces the angle in Y0 by whole - (angle - rest) in the chosen lanes.
#define REFLECT(whole, rest, chosen) \
	VSUBPD    rest(R12), Y0, Y1; \
	VMOVUPD   whole(R12), Y2; \
	VSUBPD    Y1, Y2, Y1; \
	VBLENDVPD chosen, Y1, Y0, Y0

// ARC has y in A and x in B. Y8 marks unusual lanes, Y7 those that rise more
// than they run, and Y6 the steep ones.
#define ARC(at) \
	VANDNPD   at(SI), Y14, Y2; \
	VANDNPD   at(BX), Y14, Y3; \
	VCMPPD    $0x15, constants_maxSide(R12), Y2, Y8; \
	VCMPPD    $0x15, constants_maxSide(R12), Y3, Y7; \
	VORPD     Y7, Y8, Y8; \
	VCMPPD    $0x11, Y2, Y3, Y7; \
	VMINPD    Y2, Y3, Y0; \
	VMAXPD    Y2, Y3, Y1; \
	VCMPPD    $0x11, constants_minSide(R12), Y1, Y6; \
	VORPD     Y6, Y8, Y8; \
	VMULPD    constants_steep(R12), Y1, Y6; \
	VCMPPD    $0x11, Y0, Y6, Y6; \
	VANDPD    Y6, Y1, Y2; \
	VANDPD    Y6, Y0, Y3; \
	VSUBPD    Y2, Y0, Y0; \
	VADDPD    Y3, Y1, Y1; \
	VDIVPD    Y1, Y0, Y0; \
	VMULPD    Y0, Y0, Y2; \
	VMULPD    Y2, Y2, Y9; \
	POLYNOMIAL(constants_arcAbove, Y3); \
	POLYNOMIAL(constants_arcBelow, Y4); \
	VMULPD    Y2, Y3, Y3; \
	VDIVPD    Y4, Y3, Y3; \
	VMULPD    Y0, Y3, Y3; \
	VADDPD    Y3, Y0, Y0; \
	VADDPD    constants_eighthTurnRest(R12), Y0, Y1; \
	VADDPD    constants_eighthTurn(R12), Y1, Y1; \
	VBLENDVPD Y6, Y1, Y0, Y0; \
	REFLECT(constants_halfPi, constants_halfPiRest, Y7); \
	VCMPPD    $0x1E, at(BX), Y13, Y7; \
	REFLECT(constants_pi, constants_piRest, Y7); \
	VANDPD    at(SI), Y14, Y1; \
	VORPD     Y1, Y0, Y0; \
	VORPD     Y8, Y0, Y0; \
	VCMPPD    $3, Y0, Y0, Y8; \
	VORPD     Y8, Y15, Y15; \
	VMOVUPD   Y0, at(DI)

TEXT ·atan2AVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	VXORPD Y13, Y13, Y13
	EACH_BLOCK(ARC)
	RET
