package main

import "github.com/spf13/cobra"

func gradingCommands() []*cobra.Command {
	return []*cobra.Command{exercisesCommand(), checkCommand(), assignmentCommand(), releaseCommand(), gradeCommand(), gradescopeCommand(), workerCommand()}
}
