package draw

import "image/color"

// The pictures are drawn straight into a small palette, which keeps files small
// and needs no dithering. It is made of ramps from one colour to another, for
// smooth edges.
type ramp uint8

const (
	trayToTile ramp = iota
	trayToHomeTile
	tileToNumber
	homeTileToNumber
	trayToCaption
	rimToTray
	rampCount
)

const rampSteps = 10

// shade is the palette index of a pixel that is coverage/255 along the ramp.
func (r ramp) shade(coverage uint8) uint8 {
	return uint8(r)*rampSteps + uint8((int(coverage)*(rampSteps-1)+127)/255)
}

// palette is opaque, with a dark tray inside a mid-grey rim, so that it looks
// the same and keeps its outline on light and dark themes. Tiles at home differ
// from the others in lightness as well as hue.
func palette() color.Palette {
	var (
		rim      = color.RGBA{0x7c, 0x88, 0x9b, 0xff}
		tray     = color.RGBA{0x1f, 0x29, 0x3a, 0xff}
		tile     = color.RGBA{0xf8, 0xee, 0xd8, 0xff}
		homeTile = color.RGBA{0x17, 0x80, 0x6d, 0xff}
		white    = color.RGBA{0xff, 0xff, 0xff, 0xff}
	)
	ends := [rampCount][2]color.RGBA{
		trayToTile:       {tray, tile},
		trayToHomeTile:   {tray, homeTile},
		tileToNumber:     {tile, tray},
		homeTileToNumber: {homeTile, white},
		trayToCaption:    {tray, tile},
		rimToTray:        {rim, tray},
	}
	var colors color.Palette
	for _, end := range ends {
		from, to := end[0], end[1]
		for step := range rampSteps {
			mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*step/(rampSteps-1)) }
			colors = append(colors, color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff})
		}
	}
	return colors
}
