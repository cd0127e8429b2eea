// Package recent remembers keys in bounded memory, to drop repeated events and
// to say a thing once.
package recent

import (
	"hash/maphash"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A Set holds the keys added last. It is safe for concurrent use.
type Set struct {
	seed maphash.Seed
	// Hashes make an entry's size independent of its key.
	hashes *lru.Cache[uint64, struct{}]
}

// NewSet returns a Set that forgets the oldest of more than size keys.
func NewSet(size int) *Set {
	hashes, _ := lru.New[uint64, struct{}](max(size, 1)) // fails only for a size below 1
	return &Set{seed: maphash.MakeSeed(), hashes: hashes}
}

// Add remembers key and reports whether it is new.
func (s *Set) Add(key string) bool {
	known, _ := s.hashes.ContainsOrAdd(maphash.String(s.seed, key), struct{}{})
	return !known
}

// Remove forgets key and reports whether it was known.
func (s *Set) Remove(key string) bool { return s.hashes.Remove(maphash.String(s.seed, key)) }
