package buttons

import (
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/payload"
)

// pictureRoom is the most characters that ForPicture adds to a payload.
const pictureRoom = 10

// ForPicture makes shortened buttons say that their puzzle is a picture, and which image it is from.
// No pixel is in a button or its stored state.
func ForPicture(rows [][]chat.Button, image int) (marked [][]chat.Button) {
	for _, row := range rows {
		row = slices.Clone(row)
		for i, b := range row {
			action, fields, err := payload.Open(b.Payload)
			if err != nil || len(b.Payload) > payload.MaxLength-pictureRoom {
				continue // only a game's is so long, and its keys have numbers
			}
			row[i].Payload = payload.For(OnPicture).Numbers(image, int(action)).Bytes(fields.Rest()).String()
		}
		marked = append(marked, row)
	}
	return marked
}
