package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// CPUTime returns the processor time that the process has used. It is zero on a system without /proc.
func (p *Process) CPUTime() (total time.Duration) {
	const (
		clockTick = 10 * time.Millisecond
		// userTimeIndex counts from the field after the command's name. The system time follows.
		userTimeIndex = 11
	)
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.ID()))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for _, field := range fields[min(userTimeIndex, len(fields)):min(userTimeIndex+2, len(fields))] {
		ticks, _ := strconv.Atoi(field)
		total += time.Duration(ticks) * clockTick
	}
	return total
}
