package model

// factAccessor reads, copies and encodes one member of [Facts].
type factAccessor struct {
	name     string
	isStated func(*Facts) bool
	assign   func(to, from *Facts)
	encode   func(*encoder, *Facts)
}

// factTable is the one list of facts. Hashing, equality and precedence all follow from it.
var factTable = []factAccessor{
	newScalarFact("description", func(f *Facts) *string { return &f.Description }, putString),
	newScalarFact("default", func(f *Facts) *Value { return &f.Default }, putString),
	newListFact("one_of", func(f *Facts) *[]Value { return &f.OneOf }, putString),
	newListFact("environment", func(f *Facts) *[]string { return &f.Environment }, putString),
	newScalarFact("successor", func(f *Facts) **Successor { return &f.Successor }, putSuccessor),
	newScalarFact("replaces", func(f *Facts) *Tristate { return &f.Replaces }, func(e *encoder, t Tristate) { e.putInt(int(t)) }),
	newScalarFact("min", func(f *Facts) *Value { return &f.GetConstraints().Min }, putString),
	newScalarFact("max", func(f *Facts) *Value { return &f.GetConstraints().Max }, putString),
	newScalarFact("min_length", func(f *Facts) *int { return &f.GetConstraints().MinLength }, (*encoder).putInt),
	newScalarFact("max_length", func(f *Facts) *int { return &f.GetConstraints().MaxLength }, (*encoder).putInt),
	newScalarFact("pattern", func(f *Facts) *string { return &f.GetConstraints().Pattern }, putString),
	newListFact("conflicts_with", func(f *Facts) *[]string { return &f.GetConstraints().ConflictsWith }, putString),
	newListFact("required_with", func(f *Facts) *[]string { return &f.GetConstraints().RequiredWith }, putString),
	newListFact("exactly_one_of", func(f *Facts) *[][]string { return &f.GetConstraints().ExactlyOneOf }, putStrings),
	newListFact("at_least_one_of", func(f *Facts) *[][]string { return &f.GetConstraints().AtLeastOneOf }, putStrings),
	newScalarFact("min_size", func(f *Facts) *int { return &f.GetConstraints().MinSize }, (*encoder).putInt),
	newScalarFact("max_size", func(f *Facts) *int { return &f.GetConstraints().MaxSize }, (*encoder).putInt),
}

func newScalarFact[T comparable](name string, member func(*Facts) *T, put func(*encoder, T)) factAccessor {
	return factAccessor{
		name:     name,
		isStated: func(f *Facts) bool { return *member(f) != *new(T) },
		assign:   func(to, from *Facts) { *member(to) = *member(from) },
		encode:   func(e *encoder, f *Facts) { put(e, *member(f)) },
	}
}

// newListFact treats an empty list as stated, so that an override can clear a list.
func newListFact[T any](name string, member func(*Facts) *[]T, put func(*encoder, T)) factAccessor {
	return factAccessor{
		name:     name,
		isStated: func(f *Facts) bool { return *member(f) != nil },
		assign:   func(to, from *Facts) { *member(to) = *member(from) },
		encode:   func(e *encoder, f *Facts) { putList(e, *member(f), put) },
	}
}

func putString[S ~string](e *encoder, s S) {
	e.putInt(len(s))
	e.bytes = append(e.bytes, s...)
}

func putStrings(e *encoder, list []string) { putList(e, list, putString) }

func putList[T any](e *encoder, list []T, put func(*encoder, T)) {
	e.putInt(len(list))
	for _, item := range list {
		put(e, item)
	}
}

func putSuccessor(e *encoder, s *Successor) {
	putString(e, s.Path)
	e.putFlags(s.Inverted)
	putList(e, s.Values, func(e *encoder, mapping ValueMapping) {
		putString(e, mapping.Old)
		putString(e, mapping.New)
	})
}
