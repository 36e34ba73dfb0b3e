//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

#define STORE \
	VMOVUPD Y0, (DI); \
	VMOVUPD Y1, 32(DI)

// APPLY leaves (A op B) in Y0 and Y1.
#define APPLY(op) \
	VMOVUPD (SI), Y0; \
	VMOVUPD 32(SI), Y1; \
	op      (BX), Y0, Y0; \
	op      32(BX), Y1, Y1

#define ARITHMETIC(op) \
	BEGIN; \
	PCALIGN $32; \
block: \
	APPLY(op); \
	STORE; \
	NEXT

#define SIGN(op) \
	BEGIN; \
	VMOVUPD constants_sign(R12), Y2; \
block: \
	op (SI), Y2, Y0; \
	op 32(SI), Y2, Y1; \
	STORE; \
	NEXT

#define ROUND(mode) \
	BEGIN; \
block: \
	VROUNDPD $mode, (SI), Y0; \
	VROUNDPD $mode, 32(SI), Y1; \
	STORE; \
	NEXT

// STORE_BITS makes a byte of the mask from the comparisons in Y0 and Y1.
#define STORE_BITS \
	VMOVMSKPD Y0, AX; \
	VMOVMSKPD Y1, DX; \
	SHLL      $4, DX; \
	ORL       DX, AX; \
	MOVB      AX, (R11); \
	INCQ      R11

#define COMPARE(predicate) \
	BEGIN; \
	PCALIGN $32; \
block: \
	VMOVUPD (SI), Y0; \
	VMOVUPD 32(SI), Y1; \
	VCMPPD  $predicate, (BX), Y0, Y0; \
	VCMPPD  $predicate, 32(BX), Y1, Y1; \
	STORE_BITS; \
	NEXT

TEXT ·addAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VADDPD)
	RET

TEXT ·subtractAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VSUBPD)
	RET

TEXT ·multiplyAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VMULPD)
	RET

TEXT ·divideAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VDIVPD)
	RET

TEXT ·minAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VMINPD)
	RET

TEXT ·maxAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ARITHMETIC(VMAXPD)
	RET

TEXT ·negateAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	SIGN(VXORPD)
	RET

TEXT ·absAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	SIGN(VANDNPD)
	RET

TEXT ·floorAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ROUND(9)
	RET

TEXT ·ceilAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	ROUND(10)
	RET

TEXT ·lessAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	COMPARE(0x11)
	RET

TEXT ·lessOrEqualAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	COMPARE(0x12)
	RET

TEXT ·equalAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	COMPARE(0)
	RET

// WITHIN leaves in Y0 and Y1 whether the lanes at an address are from Y4 to Y5.
#define WITHIN(at) \
	VMOVUPD (at), Y2; \
	VMOVUPD 32(at), Y3; \
	VCMPPD  $0x12, Y2, Y4, Y0; \
	VCMPPD  $0x12, Y3, Y4, Y1; \
	VCMPPD  $0x12, Y5, Y2, Y2; \
	VCMPPD  $0x12, Y5, Y3, Y3; \
	VANDPD  Y2, Y0, Y0; \
	VANDPD  Y3, Y1, Y1

// As a rule every lane is within, so a quick pass looks for that first.
TEXT ·withinAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	VMOVUPD  (BX), Y4
	VMOVUPD  (DX), Y5
	VPCMPEQQ Y6, Y6, Y6
	MOVQ     SI, R13
	MOVQ     CX, R10
	PCALIGN  $32

quick:
	WITHIN(R13)
	VANDPD    Y1, Y0, Y0
	VANDPD    Y0, Y6, Y6
	ADDQ      R8, R13
	SUBQ      $const_Block, R10
	JGT       quick
	VMOVMSKPD Y6, AX
	CMPL      AX, $15
	JNE       block

fill:
	MOVQ $-1, (R11)
	ADDQ $8, R11
	SUBQ $64, CX
	JGT  fill
	VZEROUPPER
	RET

block:
	WITHIN(SI)
	STORE_BITS
	NEXT
	RET

TEXT ·sqrtAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN

block:
	VSQRTPD (SI), Y0
	VSQRTPD 32(SI), Y1
	STORE
	NEXT
	RET

TEXT ·multiplyAddAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	PCALIGN $32

block:
	APPLY(VMULPD)
	VADDPD (DX), Y0, Y0
	VADDPD 32(DX), Y1, Y1
	STORE
	ADDQ   R10, DX
	NEXT
	RET

TEXT ·selectAVX2(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), AX
	BEGIN
	VMOVDQU constants_shifts(R12), Y4
	VMOVDQU (constants_shifts+32)(R12), Y5
	PCALIGN $32

block:
	VPBROADCASTB (R11), Y3
	VPSLLVQ      Y4, Y3, Y2
	VPSLLVQ      Y5, Y3, Y3
	VMOVUPD      (BX), Y0
	VMOVUPD      32(BX), Y1
	VBLENDVPD    Y2, (SI), Y0, Y0
	VBLENDVPD    Y3, 32(SI), Y1, Y1
	STORE
	INCQ         R11
	NEXT
	RET
