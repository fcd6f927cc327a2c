package model

// FindSensitiveTypes returns the named types whose every use is at or inside a sensitive field.
// Their enum values, and the defaults of their fields, are those of that field.
func (p *Package) FindSensitiveTypes() map[*Named]*Type {
	if len(p.Types) == 0 {
		return nil
	}
	walk := &sensitivityWalk{isVisited: map[*Named]bool{}}
	for _, owner := range p.Owners {
		walk.visitShape(owner.Body)
	}
	if p.Pulumi != nil {
		walk.visitShape(p.Pulumi.Config)
	}
	walk.sensitive = map[*Named]*Type{}
	for _, t := range walk.deferredTypes {
		walk.visitType(t)
	}
	return walk.sensitive
}

// sensitivityWalk first visits what no sensitive field leads to, and then the deferred types of sensitive fields.
type sensitivityWalk struct {
	isVisited     map[*Named]bool
	deferredTypes []*Type
	// sensitive is nil in the first pass.
	sensitive map[*Named]*Type
}

func (w *sensitivityWalk) visitShape(shape *Shape) {
	if shape == nil {
		return
	}
	for _, f := range shape.Fields {
		if f.IsSecret() && w.sensitive == nil {
			w.deferredTypes = append(w.deferredTypes, f.Type)
		} else {
			w.visitType(f.Type)
		}
	}
}

func (w *sensitivityWalk) visitType(t *Type) {
	if t = t.Innermost(); t.Named != nil {
		if w.isVisited[t.Named] {
			return
		}
		w.isVisited[t.Named] = true
		if w.sensitive != nil {
			w.sensitive[t.Named] = t
		}
	}
	for _, member := range t.Members {
		w.visitType(member)
	}
	w.visitShape(t.Shape)
}
