//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the twin of Atan2, step for step.

// PAIR sets out to terms[i]*z + terms[i+1], with z in Y2.
#define PAIR(terms, i, out) \
	VMULPD (terms+32*i)(DX), Y2, out \
	VADDPD (terms+32*i+32)(DX), out, out

// POLYNOMIAL needs the square of z in Y9.
#define POLYNOMIAL(terms, sum) \
	PAIR(terms, 0, sum)  \
	PAIR(terms, 2, Y5)   \
	VMULPD Y9, sum, sum  \
	VADDPD Y5, sum, sum  \
	PAIR(terms, 4, Y5)   \
	VMULPD Y9, sum, sum  \
	VADDPD Y5, sum, sum

// REFLECT takes the chosen lanes of the angle in Y0 from whole.
#define REFLECT(whole, rest, chosen) \
	VSUBPD    rest(DX), Y0, Y1 \
	VMOVUPD   whole(DX), Y2    \
	VSUBPD    Y1, Y2, Y1       \
	VBLENDVPD chosen, Y1, Y0, Y0

// func atan2AVX2(angles, ys, xs *float64, count int, c *arcConstants) (done int)
TEXT ·atan2AVX2(SB), NOSPLIT, $0-48
	MOVQ     angles+0(FP), DI
	MOVQ     ys+8(FP), SI
	MOVQ     xs+16(FP), BX
	MOVQ     count+24(FP), R13
	MOVQ     c+32(FP), DX
	VXORPD   Y13, Y13, Y13
	VPCMPEQQ Y14, Y14, Y14
	VPSLLQ   $63, Y14, Y14     // the sign bit
	XORQ     AX, AX

four:
	// Y2 is the rise and Y3 the run; Y0 is the shorter and Y1 the longer.
	VANDNPD (SI)(AX*8), Y14, Y2
	VANDNPD (BX)(AX*8), Y14, Y3
	VMINPD  Y2, Y3, Y0
	VMAXPD  Y2, Y3, Y1

	// Stop at a side that is vast or NaN, or two that are tiny.
	VCMPPD    $0x15, arcConstants_maxSide(DX), Y2, Y8
	VCMPPD    $0x15, arcConstants_maxSide(DX), Y3, Y7
	VORPD     Y7, Y8, Y8
	VCMPPD    $0x11, arcConstants_minSide(DX), Y1, Y7
	VORPD     Y7, Y8, Y8
	VMOVMSKPD Y8, CX
	TESTL     CX, CX
	JNE       done

	// Y7 marks the lanes that rise more than they run, and Y6 the steep ones.
	VCMPPD $0x11, Y2, Y3, Y7
	VMULPD arcConstants_steep(DX), Y1, Y6
	VCMPPD $0x11, Y0, Y6, Y6
	VANDPD Y6, Y1, Y2
	VANDPD Y6, Y0, Y3
	VSUBPD Y2, Y0, Y0
	VADDPD Y3, Y1, Y1
	VDIVPD Y1, Y0, Y0

	VMULPD Y0, Y0, Y2
	VMULPD Y2, Y2, Y9
	POLYNOMIAL(arcConstants_above, Y3)
	POLYNOMIAL(arcConstants_below, Y4)
	VMULPD Y2, Y3, Y3
	VDIVPD Y4, Y3, Y3
	VMULPD Y0, Y3, Y3
	VADDPD Y3, Y0, Y0

	// Unfold the octant.
	VADDPD    arcConstants_eighthTurnRest(DX), Y0, Y1
	VADDPD    arcConstants_eighthTurn(DX), Y1, Y1
	VBLENDVPD Y6, Y1, Y0, Y0
	REFLECT(arcConstants_halfPi, arcConstants_halfPiRest, Y7)
	VCMPPD    $0x1e, (BX)(AX*8), Y13, Y7
	REFLECT(arcConstants_pi, arcConstants_piRest, Y7)
	VANDPD    (SI)(AX*8), Y14, Y1
	VORPD     Y1, Y0, Y0
	VMOVUPD   Y0, (DI)(AX*8)
	ADDQ      $4, AX
	CMPQ      AX, R13
	JLT       four

done:
	MOVQ AX, done+40(FP)
	VZEROUPPER
	RET
