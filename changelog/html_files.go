package changelog

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// The limits that keep a page small enough for a browser. The rows that a change links to are exempt.
const (
	maxPageHunkBytes = 12 << 20
	maxFileRows      = 4000
	maxLineBytes     = 2000
)

// pageFile is a changed file as the page's script reads it.
type pageFile struct {
	Path   string `json:"path"`
	Status string `json:"status"`
	// Added and Removed count lines. Both are zero for a file that was not compared.
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Noise marks a file that is derived, or has only churn.
	Noise bool       `json:"noise,omitzero"`
	Note  string     `json:"note,omitzero"`
	Hunks []pageHunk `json:"hunks,omitzero"`

	byteCount int
}

type pageHunk struct {
	Header string `json:"header"`
	// Old and New number the first line of each side.
	Old int `json:"old"`
	New int `json:"new"`
	// Rows has one cell for an unchanged line, and else two. A cell is empty where its side has
	// no line, or else alternates between unchanged and changed text.
	Rows [][][]string `json:"rows"`
}

const filesFormatHint = " Use --format files to read it all."

func newPageFiles(files []textdiff.File, changes []diff.Change) []pageFile {
	anchors := map[string][]lineAnchor{}
	for i := range changes {
		c := &changes[i]
		anchors[c.Pos.File] = append(anchors[c.Pos.File], lineAnchor{isOld: c.OldLine > 0, line: cmp.Or(c.OldLine, c.Pos.Line)})
	}
	pageFiles, order := make([]pageFile, len(files)), make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	// The byte budget goes to edited files first, then to new and removed ones, then to noise.
	getPriority := func(file textdiff.File) int {
		return slices.Index([]bool{file.IsDerived || file.IsChurn, file.Old.Path == "" || file.New.Path == "", true}, true)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(getPriority(files[j]), getPriority(files[i])) })
	remainingBytes := maxPageHunkBytes
	for batch := range slices.Chunk(order, 64) {
		maxRows := maxFileRows
		if remainingBytes <= 0 {
			maxRows = 0
		}
		parallel.For(len(batch), func(i int) {
			file := files[batch[i]]
			pageFiles[batch[i]] = newPageFile(file, anchors[file.Path()], maxRows)
		})
		for _, i := range batch {
			if remainingBytes <= 0 && maxRows > 0 {
				pageFiles[i] = newPageFile(files[i], anchors[files[i].Path()], 0)
			}
			remainingBytes -= pageFiles[i].byteCount
		}
	}
	return pageFiles
}

// newPageFile holds the first maxRows rows of a file's hunks, and the rows at each anchor.
func newPageFile(file textdiff.File, anchors []lineAnchor, maxRows int) pageFile {
	shown := pageFile{Path: file.Path(), Status: "changed", Noise: file.IsDerived || file.IsChurn, Note: describeFile(file)}
	if file.Old.Path == "" {
		shown.Status = "added"
	} else if file.New.Path == "" {
		shown.Status = "removed"
	}
	if file.IsDerived {
		shown.Note = "This file is derived from the others." + filesFormatHint
	}
	if shown.Note != "" {
		return shown
	}
	d := textdiff.Compare(file.Old.Text, file.New.Text)
	shown.Added, shown.Removed = d.Counts()
	if (maxRows == 0 && anchors == nil) || !shown.addRows(d, anchors, maxRows) {
		shown.Note = "The page holds only a part of this file's hunks." + filesFormatHint
		if shown.Hunks == nil {
			shown.Note = "The page has reached its size limit, and holds none of this file's hunks." + filesFormatHint
		}
	}
	return shown
}
