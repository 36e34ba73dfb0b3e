//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// These follow number.Sin and Cos step for step. A lane that those would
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
