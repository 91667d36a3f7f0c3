// Command warpbook teaches how a GPU runs a kernel. One binary is the Jupyter
// kernel, the course, the grader and the chart exporter.
//
// Each command has a file of its name, which only reads flags and calls the
// package that does the work. Flags that several commands share are in flags_*.go.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses, beside 0 for success.
const (
	exitNegative = 1 // a failed cell, a refused launch, a wrong answer, a fault found
	exitMisuse   = 2 // a wrong call or unreadable input
)

// errNegative ends a command that has already printed its negative verdict.
var errNegative = errors.New("negative verdict")

func main() {
	err := rootCommand().Execute()
	switch {
	case errors.Is(err, errNegative):
		os.Exit(exitNegative)
	case err != nil:
		fmt.Fprintln(os.Stderr, "warpbook:", err)
		os.Exit(exitMisuse)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "warpbook",
		Short:         "Learn how a GPU runs a kernel, with no GPU",
		Example:       "  warpbook lab",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	addGroup(root, "Learn",
		labCommand(), courseCommand(), progressCommand(), runCommand(),
		exercisesCommand(), checkCommand(), cudaCommand())
	addGroup(root, "Ask the model", devicesCommand(), occupancyCommand(), launchCommand())
	addGroup(root, "Lecture", chartCommand(), slidesCommand())
	addGroup(root, "Set and grade work", assignmentCommand(), releaseCommand(), gradeCommand(), gradescopeCommand())
	root.AddCommand(installCommand(), uninstallCommand(), doctorCommand(), versionCommand())
	root.AddCommand(kernelCommand(), workerCommand()) // hidden, since only programs start them
	addCompletion(root)
	eachCommand(root, explainWrongArguments)
	return root
}

// addGroup adds commands that the help lists together under a title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// eachCommand visits cmd and all the commands under it.
func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

// explainWrongArguments adds the way out to cobra's "accepts 2 arg(s)".
func explainWrongArguments(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return fmt.Errorf("%w\nUsage: %s; see `%s --help`", err, cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

// untilStopped returns a context that Ctrl-C, a closed terminal or a request to terminate ends.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
