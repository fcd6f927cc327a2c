package docs

import (
	"slices"
	"strings"
)

// convertTablesToBullets turns each table of fields into equivalent bullets.
func convertTablesToBullets(blocks []block, t *blockTree) []block {
	if !slices.ContainsFunc(blocks, func(b block) bool { return strings.HasPrefix(b.text, "|") }) {
		return blocks
	}
	var all []block
	for _, b := range blocks {
		if bullets := convertTable(b, t); bullets != nil {
			all = append(all, bullets...)
		} else {
			all = append(all, b)
		}
	}
	return all
}

// convertTable returns nil unless the block is a table with a column of descriptions, and most rows start with a field.
func convertTable(b block, t *blockTree) (bullets []block) {
	if b.kind != paragraphBlock || !strings.HasPrefix(b.text, "|") {
		return nil
	}
	rows := strings.Split(b.text, "\n")
	column := slices.IndexFunc(splitCells(rows[0]), func(title string) bool { return strings.EqualFold(strings.Trim(title, "*"), "description") })
	if column < 1 || len(rows) < 3 {
		return nil
	}
	known := 0
	for i, row := range rows[2:] {
		cells := splitCells(row)
		if len(cells) <= column {
			return nil
		}
		name := strings.Trim(cells[0], "`*")
		known += boolToInt(t.hasField(name))
		bullets = append(bullets, block{kind: itemBlock, depth: b.depth, line: b.line + 2 + i, text: "* `" + name + "` - " + cells[column]})
	}
	if 2*known <= len(bullets) {
		return nil
	}
	return bullets
}

func splitCells(row string) []string {
	// A page holds no NUL, so one can represent an escaped bar.
	all := strings.Split(strings.Trim(strings.ReplaceAll(row, `\|`, "\x00"), " |"), "|")
	for i, cell := range all {
		all[i] = strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|")
	}
	return all
}
