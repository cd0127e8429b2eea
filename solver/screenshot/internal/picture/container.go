package picture

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// details are what a file's structure tells and its decoder does not. The
// functions that find them accept any bytes, and leave faults to the decoder.
type details struct {
	exif       []byte
	animated   bool
	firstFrame []byte // a file of its own, for a decoder that reads no animations
	scans      int    // passes over a JPEG's pixels

	// The decoder's memory: for the image, and for its buffers of whole rows.
	bytesPerPixel, bytesPerColumn float64
}

func inspectGIF(file []byte) details {
	// This extension makes an animation loop.
	return details{bytesPerPixel: 2, animated: bytes.Contains(file, []byte("NETSCAPE2.0"))}
}

func inspectPNG(file []byte) details {
	const signature, framing = 8, 12
	d := details{bytesPerPixel: 4}
	for rest := file[min(signature, len(file)):]; len(rest) >= framing; {
		size := binary.BigEndian.Uint32(rest)
		if uint64(size) > uint64(len(rest)-framing) {
			break
		}
		kind := string(rest[4:8])
		body := rest[8:][:size]
		switch {
		case kind == "eXIf":
			d.exif = body
		case kind == "acTL":
			d.animated = true
		case kind == "IHDR" && size == 13:
			depth := body[8]
			interlaced := body[12] != 0
			if depth == 16 {
				d.bytesPerPixel *= 2
			}
			d.bytesPerColumn = 2 * d.bytesPerPixel // a row, and the one above
			if interlaced {
				d.bytesPerPixel *= 2
			}
		}
		rest = rest[framing+size:]
	}
	return d
}

func inspectJPEG(file []byte) (d details) {
	const (
		baseline, extended, progressive = 0xc0, 0xc1, 0xc2
		startOfScan, app1, app14        = 0xda, 0xe1, 0xee
	)
	var frame frameHeader
	plainColours := false
	for marker, body := range jpegSegments(file) {
		switch marker {
		case app1:
			if d.exif == nil && bytes.HasPrefix(body, []byte(exifHeader)) {
				d.exif = body
			}
		case app14:
			const transform = 11
			plainColours = len(body) > transform && body[transform] == 0
		case baseline, extended:
			frame = body
			d.bytesPerPixel = max(d.bytesPerPixel, frame.samplesPerPixel())
		case progressive:
			frame = body
			// The decoder keeps a four-byte coefficient for each sample as well.
			d.bytesPerPixel = max(d.bytesPerPixel, 5*frame.samplesPerPixel())
		case startOfScan:
			d.scans++
		}
	}
	if plainColours || frame.isRGBOrCMYK() {
		d.bytesPerPixel += 4 // They are converted into a second image.
	}
	return d
}

// jpegSegments yields the marker and body of each segment, up to the end of the image.
func jpegSegments(file []byte) iter.Seq2[byte, []byte] {
	const firstRestart, startOfImage, endOfImage = 0xd0, 0xd8, 0xd9
	return func(yield func(byte, []byte) bool) {
		for {
			_, file, _ = bytes.Cut(file, []byte{0xff})
			if len(file) < 3 || file[0] == endOfImage {
				return
			}
			marker := file[0]
			isRestartOrStart := firstRestart <= marker && marker <= startOfImage
			if marker == 0 || marker == 0xff || isRestartOrStart {
				continue // These have no body.
			}
			length := max(int(binary.BigEndian.Uint16(file[1:])), 2) // which counts its own two bytes
			end := min(1+length, len(file))
			if !yield(marker, file[3:end]) {
				return
			}
			file = file[end:]
		}
	}
}

// A frameHeader describes a JPEG. From firstComponent on it has three bytes for
// each component: its name, its sampling, and its table.
type frameHeader []byte

const firstComponent = 6

// samplesPerPixel adds up the components, of which all but the densest are subsampled.
func (h frameHeader) samplesPerPixel() float64 {
	total, densest := 0, 1
	for i := firstComponent + 1; i < len(h); i += 3 {
		samples := int(h[i]>>4) * int(h[i]&0xf)
		total += samples
		densest = max(densest, samples)
	}
	return float64(total) / float64(densest)
}

func (h frameHeader) isRGBOrCMYK() bool {
	components := (len(h) - firstComponent) / 3
	return components > 3 || components == 3 && h[firstComponent] == 'R'
}

const riffHeader, chunkHeader = 12, 8

func inspectWebP(file []byte) details {
	d := details{bytesPerPixel: 6} // a lossless image, and its packed form if it has a palette
	for kind, body := range riffChunks(file[riffHeader:]) {
		switch kind {
		case "ALPH":
			d.bytesPerPixel = 7 // Transparency is decoded as such an image, and then copied.
		case "EXIF":
			d.exif = body
		case "ANMF":
			if !d.animated {
				d.animated = true
				d.firstFrame = stillWebP(body)
			}
		}
	}
	return d
}

// stillWebP wraps the pixels of an animation's frame, without their transparency, as a file.
func stillWebP(frame []byte) []byte {
	const frameHeader = 16
	for kind, body := range riffChunks(frame[min(frameHeader, len(frame)):]) {
		if kind == "VP8 " || kind == "VP8L" {
			return riffChunk("RIFF", append([]byte("WEBP"), riffChunk(kind, body)...))
		}
	}
	return nil
}

func riffChunk(kind string, body []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body)))
	padding := make([]byte, len(body)&1)
	return slices.Concat(header, body, padding)
}

func riffChunks(chunks []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(chunks) >= chunkHeader {
			size := binary.LittleEndian.Uint32(chunks[4:])
			cutShort := uint64(size) > uint64(len(chunks)-chunkHeader)
			if cutShort || !yield(string(chunks[:4]), chunks[chunkHeader:][:size]) {
				return
			}
			chunks = chunks[min(chunkHeader+int(size+size&1), len(chunks)):]
		}
	}
}
