// Package cudalab is the plain data in which the grader asks for a whole program of a student's to be run, and learns
// what it did and what that cost. It lies here because both sides must name these types, and users have no need of
// them.
package cudalab

// File is a file of an exercise. Its name is its path from the assignment's folder, with forward slashes.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Job is one run of an answer.
type Job struct {
	Setting
	Files []File `json:"files,omitempty"` // that it may read or include
	// CaseFiles are more that it may read, and not include.
	CaseFiles []File   `json:"case_files,omitempty"`
	Args      []string `json:"args,omitempty"`
	Stdin     string   `json:"stdin,omitempty"`
	Steps     int64    `json:"steps"`

	// SlowClock makes every time that the program measures come out far longer.
	SlowClock bool `json:"slow_clock,omitempty"`
	// Idle leaves out the launches of the program's own kernels, but for those in Keeps, to show whether the output
	// needs them.
	Idle  bool     `json:"idle,omitempty"`
	Keeps []string `json:"keeps,omitempty"` // from [Work.Chores]
}

// MaxOutput is how many bytes of a run's output are kept.
const MaxOutput = 1 << 20

// Run is what a program did.
type Run struct {
	Output    string `json:"output"`
	OutputCut bool   `json:"output_cut,omitempty"` // it printed more than MaxOutput
	Stderr    string `json:"stderr,omitempty"`     // its start
	Status    int    `json:"status,omitempty"`
	Returned  bool   `json:"returned,omitempty"` // main came to its end, and nothing called exit
	// MainResult is what main then returned. Unlike Status, nothing that runs afterwards can change it.
	MainResult int `json:"main_result,omitempty"`

	Notes     []string `json:"notes,omitempty"` // the simulator's first few
	Steps     int64    `json:"steps"`
	ReadClock bool     `json:"read_clock,omitempty"`
	Opened    []string `json:"opened,omitempty"`   // those of the job's files that it read
	Included  []string `json:"included,omitempty"` // and those that it included
	Work      Work     `json:"work"`
}

// Work says where a run's work was done.
type Work struct {
	// Statements and Accesses are what threads ran, and how often they used global or shared memory. They leave out
	// the kernels of libraries.
	Statements int `json:"statements,omitempty"`
	Accesses   int `json:"accesses,omitempty"`
	// Words is the most of global memory that one launch used, in fours of bytes.
	Words int `json:"words,omitempty"`

	// SerialAccesses are those of the launches in which about one thread was at work.
	SerialAccesses int `json:"serial_accesses,omitempty"`
	// Chores names the launches that were serial, or only copied an array, every time that they were made.
	Chores []string `json:"chores,omitempty"`
	// RealLaunches counts those that were neither.
	RealLaunches int  `json:"real_launches,omitempty"`
	UsedBLAS     bool `json:"used_blas,omitempty"`
	// Checksum is of the arrays that the first few launches used, as those left them.
	Checksum uint32 `json:"checksum,omitempty"`
}
