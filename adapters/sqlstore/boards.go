package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// Board implements [store.Store]. It does not create the data folder.
func (s *Store) Board(ctx context.Context, round store.Round) (board store.DailyBoard, err error) {
	if s.engine.absent() {
		return store.DailyBoard{}, nil
	}
	err = s.read(ctx, func(ctx context.Context, db *sql.DB) error {
		const query = `SELECT cells, coalesce(par, 0), solution FROM boards WHERE kind = $1 AND day = $2`
		board, err = scanBoard(db.QueryRowContext(ctx, query, round.Kind, round.Day), round.Kind)
		return err
	})
	return board, err
}

// AddBoard implements [store.Store].
func (s *Store) AddBoard(ctx context.Context, round store.Round, board store.DailyBoard) (store.DailyBoard, error) {
	var stored store.DailyBoard
	var solution []byte // NULL until there is one
	if board.Solution != "" {
		solution = []byte(board.Solution)
	}
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		stored, err = scanBoard(tx.QueryRowContext(ctx, `
			INSERT INTO boards (kind, day, cells, par, solution) VALUES ($1, $2, $3, nullif($4, 0), $5)
			ON CONFLICT (kind, day) DO UPDATE SET
				par = coalesce(boards.par, CASE WHEN boards.cells = excluded.cells THEN excluded.par END),
				solution = coalesce(boards.solution, CASE WHEN boards.cells = excluded.cells THEN excluded.solution END)
			RETURNING cells, coalesce(par, 0), solution`,
			round.Kind, round.Day, convert[byte](board.Board.Tiles()), board.Par, solution), round.Kind)
		return err
	})
	return stored, err
}

func scanBoard(row *sql.Row, kind store.Kind) (store.DailyBoard, error) {
	var cells, solution []byte
	var par int
	err := row.Scan(&cells, &par, &solution)
	if errors.Is(err, sql.ErrNoRows) {
		return store.DailyBoard{}, nil
	}
	if err != nil {
		return store.DailyBoard{}, err
	}
	board, err := solver.NewBoard(kind.Size(), convert[int](cells))
	if err != nil {
		return store.DailyBoard{}, fmt.Errorf("a stored board is damaged: %w", err)
	}
	return store.DailyBoard{Board: board, Par: par, Solution: store.Moves(solution)}, nil
}

// convert never returns nil, which a driver would store as NULL.
func convert[To, From ~byte | ~int](numbers []From) []To {
	converted := make([]To, len(numbers))
	for i, number := range numbers {
		converted[i] = To(number)
	}
	return converted
}
