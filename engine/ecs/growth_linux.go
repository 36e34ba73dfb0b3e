package ecs

import "syscall"

// adviseHugePages makes scattered reads of a large array cheaper, and its first
// use too. It is only advice, so a refusal is of no account.
func adviseHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
