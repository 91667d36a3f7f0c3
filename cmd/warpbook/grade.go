package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises/grade"
)

func gradeCommand() *cobra.Command {
	var job grade.Job
	var output jsonFlag
	cmd := &cobra.Command{
		Use:   "grade SUBMISSIONS (--assignment FILE | --exercises ID,ID) -o DIR",
		Short: "Grade a folder or zip of submissions",
		Example: `  warpbook grade submissions.zip --assignment lab1.toml --gradebook canvas.csv -o results
  warpbook grade class --exercises index-1d,guard-1d -o results`,
		Args: cobra.ExactArgs(1),
		RunE: withGrader(func(cmd *cobra.Command, args []string, grader grade.Grader) error {
			job.Submissions = args[0]
			grader.Progress = gradingProgress()
			results, err := grader.Grade(cmd.Context(), job)
			if err != nil {
				return err
			}
			err = output.print(cmd, results, results)
			fmt.Fprintf(cmd.ErrOrStderr(), "\nThe results are in %s; start with report.html.\n", job.Out)
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&job.Assignment, "assignment", "", "the assignment's TOML file")
	flags.StringSliceVar(&job.Exercises, "exercises", nil,
		"built-in exercises at a point each, in place of an assignment")
	flags.StringVarP(&job.Out, "output", "o", "", "the folder for the results")
	flags.StringVar(&job.Roster, "roster", "", "a class list, so that absent students are marked missing")
	flags.StringVar(&job.Gradebook, "gradebook", "",
		"a Canvas or Brightspace export, or a Moodle grading worksheet, filled in as upload.csv")
	flags.StringVar(&job.Column, "column", "", "the export's column to fill in, if not that of the assignment's title")
	flags.StringVar(&job.Groups, "groups", "", "a table of who is in which group, so that every member gets its grade")
	flags.StringVar(&job.Scale, "scale", "", `the least score for each item of a Moodle scale, as in "Pass=5,Merit=8"`)
	flags.BoolVar(&job.ExportAnswers, "export-answers", false,
		"also write each answer as a file in DIR/answers, for JPlag, Dolos or MOSS")
	output.register(cmd)
	return cmd
}

// gradingProgress returns the function that the grader calls, from any goroutine, after each submission.
func gradingProgress() func(total int) {
	if isTerminal(os.Stderr) {
		return progressAsBar()
	}
	return progressAsLines()
}

// progressAsLines adds a line now and then, which suits a log.
func progressAsLines() func(total int) {
	var graded atomic.Int64
	return func(total int) {
		done := graded.Add(1)
		if done%100 == 0 {
			fmt.Fprintf(os.Stderr, "Graded %d of %d.\n", done, total)
		}
	}
}

// progressAsBar makes its bar at the first call, when the total is known.
func progressAsBar() func(total int) {
	var once sync.Once
	var bar *progressbar.ProgressBar
	return func(total int) {
		once.Do(func() {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription("Grading"),
				progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionClearOnFinish())
		})
		_ = bar.Add(1) // a bar that cannot be drawn must not stop the grading
	}
}
