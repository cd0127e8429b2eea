// Package lenient reads the platforms' JSON, which changes without notice.
package lenient

import "encoding/json"

// Decode reads what it can. A field of an unexpected type is left empty and the
// rest are filled, so a change in one corner of a payload loses no question.
// Anything that is not JSON gives the zero value.
func Decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}
