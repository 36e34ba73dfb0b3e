// Every kernel takes Block lanes at a step, in two registers of four.
//
//	DI  Out     R11 Mask    CX  lanes left    R12 the constants
//	SI  A       BX  B       DX  C             R8, R9, R10 their strides

// A stride is the 64 bytes of a block, or 0 for a uniform operand.
#define OPERAND(at, pointer, stride) \
	MOVQ (at+Operand_vector)(AX), pointer; \
	MOVQ (at+Operand_wrap)(AX), stride; \
	ANDQ $64, stride

// BEGIN expects the Args in AX.
#define BEGIN \
	MOVQ Args_Out(AX), DI; \
	MOVQ Args_Mask(AX), R11; \
	MOVQ Args_N(AX), CX; \
	LEAQ ·shared(SB), R12; \
	OPERAND(Args_A, SI, R8); \
	OPERAND(Args_B, BX, R9); \
	OPERAND(Args_C, DX, R10)

// NEXT moves all but C and the mask on by a block.
#define NEXT \
	ADDQ R8, SI; \
	ADDQ R9, BX; \
	ADDQ $64, DI; \
	SUBQ $const_Block, CX; \
	JGT  block; \
	VZEROUPPER
