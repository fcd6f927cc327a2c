package doccomment

func formatHeading(marker, title string) string {
	if title == "" {
		return ""
	}
	return marker + title
}

// formatSection is empty when it has no body.
func formatSection(heading, body string) string {
	if body == "" {
		return ""
	}
	return heading + "\n\n" + body
}
