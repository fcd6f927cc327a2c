package migrate

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// followUp is a step that an edit of a resource leaves to the user. address is that of the edited block in its module.
type followUp struct {
	fileName, address, message, fix string
}

func (m *migrator) addFollowUp(message, fix string) {
	appendWithUndo(m.planner, &m.plan.followUps, followUp{m.Block.File.Name, m.newOwner.Name + "." + m.Block.Labels[1], message, fix})
}

// ListFollowUps returns what the user must supply or review, at its position in the edited configuration.
func (p *Plan) ListFollowUps() (warnings model.Diagnostics) {
	positions := map[string]map[string]model.Position{}
	for _, each := range p.followUps {
		if positions[each.fileName] == nil {
			positions[each.fileName] = indexResources(each.fileName, p.Overlay[each.fileName])
		}
		warnings = append(warnings, model.Warningf(positions[each.fileName][each.address], "%s", each.message).WithFix("%s", each.fix))
	}
	warnings.Sort()
	return slices.Compact(warnings)
}

// indexResources returns the position of each resource block in an edited file, by address.
func indexResources(fileName string, content []byte) map[string]model.Position {
	positions := map[string]model.Position{}
	file, _ := tfconfig.Parse(fileName, content) // The plan has verified the content.
	for _, block := range tfconfig.FindBlocks(file.Body, "resource") {
		positions[strings.Join(block.Labels, ".")] = tfconfig.GetPosition(block.TypeRange)
	}
	return positions
}
