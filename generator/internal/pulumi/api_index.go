package pulumi

import "github.com/schemagen/schemagen/internal/sdkapi"

// subjectIndex holds what the descriptions of all languages share.
type subjectIndex struct {
	sdkapi.Index
	subjects []Subject
	// derivedOrigins follows Origins.
	derivedOrigins []sdkapi.Origin
	// typeIndexes holds the index of each object and enum, plus one.
	typeIndexes *SymbolMap[int]
}

func (p *Package) indexSubjects() *subjectIndex {
	count := 1 + len(p.Resources) + len(p.functions) + len(p.Objects) + len(p.Enums)
	x := &subjectIndex{Origins: make([]sdkapi.Origin, 0, count), subjects: make([]Subject, 0, count), typeIndexes: NewSymbolMap[int](p)}
	var derived []Subject
	add := func(subject Subject, origin sdkapi.Origin) {
		if origin == (sdkapi.Origin{}) || subject.Object != nil && origin.Owner != nil && subject.Module == ConfigModule {
			derived, x.derivedOrigins = append(derived, subject), append(x.derivedOrigins, origin)
		} else {
			x.subjects, x.Origins = append(x.subjects, subject), append(x.Origins, origin)
		}
	}
	for _, r := range append([]*Resource{p.Provider}, p.Resources...) {
		add(Subject{Symbol: &r.Symbol, Resource: r}, sdkapi.Origin{Owner: r.Owner})
		for i, method := range r.Methods {
			f := method.Function
			add(Subject{Symbol: &f.Symbol, Function: f, Receiver: r, MethodIndex: i}, sdkapi.Origin{Owner: f.Owner})
		}
	}
	for _, f := range p.Functions {
		add(Subject{Symbol: &f.Symbol, Function: f}, sdkapi.Origin{Owner: f.Owner})
	}
	for _, o := range p.Objects {
		origin := sdkapi.Origin{Owner: o.Owner, Path: o.Path}
		if o.Owner == nil {
			origin = sdkapi.Origin{Token: o.Token}
		}
		add(Subject{Symbol: &o.Symbol, Object: o}, origin)
	}
	for _, e := range p.Enums {
		add(Subject{Symbol: &e.Symbol, Enum: e}, sdkapi.Origin{Token: e.Token})
	}
	x.subjects, x.DerivedCount = append(x.subjects, derived...), len(derived)
	for i := range x.subjects {
		if subject := &x.subjects[i]; subject.Object != nil || subject.Enum != nil {
			x.typeIndexes.Set(subject.Symbol, i+1)
		}
	}
	return x
}
