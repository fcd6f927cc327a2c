package text

// maxSuggestionComparisons costs about a tenth of a second.
const maxSuggestionComparisons = 100_000

// SuggestionBudget keeps the cost of many suggestions linear in the input. Each one compares a name with every
// candidate, so later diagnostics get their general advice instead. The zero value is a full budget.
type SuggestionBudget struct{ comparisonCount int }

// ConsumeBudget reports whether a suggestion among candidateCount names is within the budget, and deducts it.
func (b *SuggestionBudget) ConsumeBudget(candidateCount int) bool {
	b.comparisonCount += candidateCount
	return b.comparisonCount <= maxSuggestionComparisons
}
