//go:build !linux

package pattern

func askForHugePages([]uint64) {}
