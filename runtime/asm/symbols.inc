/* How each CPU's file defines a symbol. */

.macro FUNCTION name, alignment=4
    .text
    .p2align \alignment
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
.endm

.macro INTERNAL_FUNCTION name, alignment=4
    .hidden \name
    FUNCTION \name, \alignment
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro INTERNAL_DATA name, section
    .section \section, "aw"
    .p2align 3
    .globl \name
    .hidden \name
\name:
.endm

    .section .note.GNU-stack, "", @progbits
