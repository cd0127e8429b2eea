package sqlstore

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func TestBothEnginesHaveEveryMigration(t *testing.T) {
	forSQLite, err := fs.Glob(migrations(sqliteEngine{}), "*")
	check(t, err)
	forPostgres, err := fs.Glob(migrations(postgresEngine{}), "*")
	check(t, err)
	same(t, "PostgreSQL's files", forPostgres, forSQLite)
	same(t, "their number", len(forSQLite), schemaVersion)
}

func TestSeveralMayStartAtOnce(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		var starts sync.WaitGroup
		for range 6 {
			s := newStore(t, settings)
			starts.Go(func() {
				if _, err := slide(t.Context(), s, player("ada")); err != nil {
					t.Error(err)
				}
			})
			starts.Go(func() {
				if finding := s.Diagnose(t.Context())[0]; finding.Remedy != "" {
					t.Error(finding)
				}
			})
		}
		starts.Wait()
		slideTo(t, newStore(t, settings), player("ada"), 7)
	})
}

func TestAFailedMigrationLeavesNothingBehind(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		slideTo(t, s, player("ada"), 1)
		const script = "-- +goose Up\nDROP TABLE attempts;\nDROP TABLE missing;\n"
		broken := fstest.MapFS{"999_broken.sql": {Data: []byte(script)}}
		if err := migrate(t.Context(), s.engine, s.current.db, broken); err == nil {
			t.Fatal("the migration did not fail")
		}
		slideTo(t, newStore(t, settings), player("ada"), 2)
	})
}

const raiseVersion = `INSERT INTO schema_versions (version_id, is_applied) VALUES (999, true)`

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		older := newStore(t, settings)
		slideTo(t, older, player("ada"), 1)
		check(t, older.Close())
		db := connect(t, settings)
		execute(t, db, raiseVersion)
		file := func() []byte { return nil }
		if settings.DatabaseURL == "" {
			execute(t, db, `PRAGMA journal_mode = DELETE`) // which opening would undo
			file = func() []byte { return readFile(t, filepath.Join(settings.DataDir, fileName)) }
		}
		before := file()

		s, log := newLoggedStore(t, settings)
		if _, err := slide(t.Context(), s, player("ada")); !errors.Is(err, errNewer) {
			t.Errorf("got %v, want %v", err, errNewer)
		}
		diagnosed(t, s, "it has version 999", "newer release")
		contains(t, log.String(), "from a newer release")
		sameBytes(t, "the file", file(), before)

		execute(t, db, `DELETE FROM schema_versions WHERE version_id = 999`)
		slideTo(t, s, player("ada"), 2)
		log.expect(t, 1, 1)
	})
}

// The files in testdata were made by their schema versions and must never change.
func TestVersion1StillOpens(t *testing.T) { testSampleOpens(t, "testdata/version1", nil) }

func TestVersion2StillOpens(t *testing.T) {
	testSampleOpens(t, "testdata/version2", map[store.Community]store.Settings{here(): everySetting()})
}

func TestVersion3StillOpens(t *testing.T) {
	owned := everySetting()
	owned.Account, owned.PostFewest = "7", true
	testSampleOpens(t, "testdata/version3", map[store.Community]store.Settings{here(): owned})
}

// placeSample fills an empty database from a sample.
func placeSample(t *testing.T, settings Settings, sample string) {
	if settings.DatabaseURL == "" {
		placeFile(t, sample+".db", settings.DataDir)
		return
	}
	execute(t, connect(t, settings), string(readFile(t, sample+".sql")))
}

// everyRow returns a table's columns, and its rows as sorted text.
func everyRow(t *testing.T, db *sql.DB, columns, table string) (names string, all []string) {
	rows, err := db.QueryContext(t.Context(), `SELECT `+columns+` FROM `+table)
	check(t, err)
	defer rows.Close()
	found, err := rows.Columns()
	check(t, err)
	values := make([]sql.NullString, len(found))
	var targets []any
	for i := range values {
		targets = append(targets, &values[i])
	}
	for rows.Next() {
		check(t, rows.Scan(targets...))
		all = append(all, fmt.Sprint(values))
	}
	check(t, rows.Err())
	slices.Sort(all)
	return strings.Join(found, ", "), all
}

func TestMigrationKeepsEveryRow(t *testing.T) {
	t.Parallel()
	for version := 1; version < schemaVersion; version++ {
		onEach(t, func(t *testing.T, settings Settings) {
			placeSample(t, settings, fmt.Sprint("testdata/version", version))
			db := connect(t, settings)
			columns := map[string]string{}
			before := map[string][]string{}
			for _, table := range tablesAt(version) {
				columns[table], before[table] = everyRow(t, db, "*", table)
			}
			check(t, newStore(t, settings).ensureOpen(t.Context()))
			for _, table := range tablesAt(version) {
				_, after := everyRow(t, db, columns[table], table)
				same(t, table, after, before[table])
			}
			same(t, "3x3 boards", number(t, db, `SELECT count(*) FROM boards WHERE `+is3x3), 2)
			same(t, "3x3 attempts", number(t, db, `SELECT count(*) FROM attempts WHERE `+is3x3), 2)
			same(t, "members on the tables", number(t, db, `SELECT count(*) FROM members WHERE NOT removed`), 1)
			same(t, "fewest-moves posts", number(t, db, `SELECT count(*) FROM community_settings WHERE post_fmc`), 0)
		})
	}
}

func TestAnotherProgramsSettingsAreNotTakenOver(t *testing.T) {
	settings := emptyPostgres(t)
	placeSample(t, settings, "testdata/version1")
	db := connect(t, settings)
	execute(t, db, `CREATE TABLE community_settings (id integer)`)
	s, log := newLoggedStore(t, settings)
	diagnosed(t, s, "community_settings", "of its own")
	if s.ensureOpen(t.Context()) == nil {
		t.Error("it was migrated")
	}
	contains(t, log.String(), "of its own")
	columns, _ := everyRow(t, db, "*", "community_settings")
	same(t, "its columns", columns, "id")
}

func testSampleOpens(t *testing.T, sample string, chosen map[store.Community]store.Settings) {
	onEach(t, func(t *testing.T, settings Settings) {
		placeSample(t, settings, sample)
		s := newStore(t, settings)
		hasSettings(t, s, chosen)

		stored, err := s.Board(t.Context(), store.Daily.On(day))
		check(t, err)
		same(t, "the board", stored, board())
		attempt, err := s.Attempt(t.Context(), player("ada"), store.Daily.On(day))
		check(t, err)
		same(t, "the open attempt", attempt, store.Attempt{Started: noon(), Tiles: []solver.Tile{2}})
		results, err := s.Results(t.Context(), player("ada"), store.Daily)
		check(t, err)
		same(t, "the results", results, []store.Result{
			{Day: day - 1, Moves: 5, Par: 3, Solved: true, Assisted: true, Time: time.Minute},
			{Day: day, Moves: 1, Par: 3},
		})
		standings, err := s.Standings(t.Context(), "discord", "here", store.Days{})
		check(t, err)
		ada := store.Standing{User: "ada", Name: "Ada 🧩", Solved: 1, OverPar: 2, Time: time.Minute, Begun: 2}
		same(t, "the standings", standings, []store.Standing{ada})
		claim, err := s.Claim(t.Context(), "task", store.Claim{Holder: "new", Until: noon().Add(time.Minute)}, noon())
		check(t, err)
		old := store.Claim{Holder: "old", Until: noon().Add(time.Hour)}
		if sample == "testdata/version3" {
			old.Message = "4001"
		}
		same(t, "the claim", claim, old)

		slideTo(t, s, player("ada"), 2)
		slideTo(t, s, player("bo"), 1)
	})
}

func readFile(t *testing.T, name string) []byte {
	content, err := os.ReadFile(name)
	check(t, err)
	return content
}

// placeFile puts a copy of a database in a new data folder.
func placeFile(t *testing.T, backup, dir string) {
	check(t, os.MkdirAll(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, fileName), readFile(t, backup), 0o600))
}
