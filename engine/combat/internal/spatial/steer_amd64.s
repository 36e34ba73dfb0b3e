//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the twin of steerPortable, four lanes at a time.

// SQUARE sets out to x*x + y*y, and spoils Y7.
#define SQUARE(x, y, out) \
	VMULPD x, x, out \
	VMULPD y, y, Y7  \
	VADDPD Y7, out, out

// func steerAVX2(c *Chasers, rows int, constants *[4]float64)
TEXT ·steerAVX2(SB), NOSPLIT, $0-24
	MOVQ         c+0(FP), AX
	MOVQ         Chasers_VX(AX), R8
	MOVQ         Chasers_VY(AX), R9
	MOVQ         Chasers_ToX(AX), R10
	MOVQ         Chasers_ToY(AX), R11
	MOVQ         Chasers_Rate(AX), R12
	MOVQ         rows+8(FP), R13
	MOVQ         constants+16(FP), DX
	VBROADCASTSD 0(DX), Y10             // dt
	VBROADCASTSD 8(DX), Y11             // astern
	VBROADCASTSD 16(DX), Y12            // 1
	VBROADCASTSD 24(DX), Y13            // infinity
	VXORPD       Y14, Y14, Y14
	VPCMPEQQ     Y15, Y15, Y15
	VPSLLQ       $63, Y15, Y15          // the sign bit
	XORQ         AX, AX

four:
	// Y0, Y1 is the velocity, Y4 its square, and Y2, Y3 as long, toward the target.
	VMOVUPD (R8)(AX*8), Y0
	VMOVUPD (R9)(AX*8), Y1
	VMOVUPD (R10)(AX*8), Y2
	VMOVUPD (R11)(AX*8), Y3
	SQUARE(Y0, Y1, Y4)
	SQUARE(Y2, Y3, Y5)
	VDIVPD  Y5, Y4, Y5
	VSQRTPD Y5, Y5
	VMULPD  Y5, Y2, Y2
	VMULPD  Y5, Y3, Y3

	// Y5 is across, and Y6 says whether the target is astern.
	VMULPD  Y0, Y3, Y5
	VMULPD  Y1, Y2, Y7
	VSUBPD  Y7, Y5, Y5
	VMULPD  Y0, Y2, Y6
	VMULPD  Y1, Y3, Y7
	VADDPD  Y7, Y6, Y6
	VCMPPD  $0x11, Y14, Y6, Y6
	VANDNPD Y5, Y15, Y7
	VMULPD  Y11, Y4, Y8
	VCMPPD  $0x11, Y8, Y7, Y7
	VANDPD  Y7, Y6, Y6

	// If so, head for one side.
	VANDPD    Y15, Y5, Y5
	VXORPD    Y5, Y0, Y7
	VBLENDVPD Y6, Y7, Y3, Y3
	VXORPD    Y15, Y5, Y5
	VXORPD    Y5, Y1, Y7
	VBLENDVPD Y6, Y7, Y2, Y2

	// Blend, and bring the speed back.
	VMULPD  (R12)(AX*8), Y10, Y5
	VMINPD  Y12, Y5, Y5
	VSUBPD  Y0, Y2, Y2
	VSUBPD  Y1, Y3, Y3
	VMULPD  Y5, Y2, Y2
	VMULPD  Y5, Y3, Y3
	VADDPD  Y0, Y2, Y2
	VADDPD  Y1, Y3, Y3
	SQUARE(Y2, Y3, Y5)
	VDIVPD  Y5, Y4, Y5
	VSQRTPD Y5, Y5
	VMULPD  Y5, Y2, Y2
	VMULPD  Y5, Y3, Y3

	VCMPPD    $0x1e, Y14, Y5, Y6
	VCMPPD    $0x11, Y13, Y5, Y7
	VANDPD    Y7, Y6, Y6
	VBLENDVPD Y6, Y2, Y0, Y0
	VBLENDVPD Y6, Y3, Y1, Y1
	VMOVUPD   Y0, (R8)(AX*8)
	VMOVUPD   Y1, (R9)(AX*8)
	ADDQ      $4, AX
	CMPQ      AX, R13
	JLT       four
	VZEROUPPER
	RET
