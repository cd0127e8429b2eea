package pattern

import (
	"syscall"
	"unsafe"
)

// askForHugePages spares a search most of its misses in the processor's cache of
// addresses. Many systems give huge pages only to those who ask. The advice outlasts
// the words, so it suits only those that are kept, and used throughout.
func askForHugePages(words []uint64) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
	_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE) // a refusal costs only speed
}
