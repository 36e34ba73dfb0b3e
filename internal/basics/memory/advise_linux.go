package memory

import "golang.org/x/sys/unix"

// adviseHuge relies on Go starting every large array on a page of its own.
func adviseHuge(bytes []byte) {
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // a kernel without them refuses, and nothing is lost
}
