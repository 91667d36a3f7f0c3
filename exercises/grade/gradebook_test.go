package grade_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

func upload(t *testing.T, out string) string {
	return strings.ReplaceAll(testenv.Read(t, filepath.Join(out, "upload.csv")), "\r\n", "\n")
}

func TestCanvasExportIsFilledIn(t *testing.T) {
	job := newJob(t, folder(t, files{"quillada_4021_1_a.ipynb": full, "quillada_4022_2_a.ipynb": half, "foxbo_4999_3_a.ipynb": full, "ex_4024_4_a.ipynb": full, "jose.ipynb": half}), `title = "Lab 1"`)
	job.Gradebook = file(t, "export.csv", `Student,ID,SIS User ID,SIS Login ID,Section,Lab 0 (7709),Lab 1 (7710)
,,,,,,Manual Posting
    Points Possible,,,,,5.00,6.00
"Quill, Ada",4022,,aq2,A,4,
"Quill, Ada",4021,,aq1,A,5,
"Fox, Bo",4023.0,,bf,A,,
"X, E",4024,,ex,A,,EX
"Ñ, José",4025,,jose@example.edu,A,,
`)
	results := requireGrades(t, job, map[string]string{"quillada_4021": "graded 3", "quillada_4022": "graded 1", "foxbo_4999": "graded 3", "foxbo_4023": "missing 0", "ex_4024": "graded 3", "jose": "graded 1"})
	testenv.Says(t, upload(t, job.Out), "Manual Posting", "5.00,6.00\n", "4022,,aq2,A,4,2\n", "4021,,aq1,A,5,6\n", "4023.0,,bf,A,,\n", "ex,A,,EX\n", "example.edu,A,,2\n")
	testenv.Says(t, results.String(), "foxbo_4999 is unmatched", "scaled from 3 points to the gradebook's 6")

	job.Column = "Lab 9"
	_, err := grader.Grade(t.Context(), job)
	testenv.Says(t, err.Error(), "--column", `"Lab 1 (7710)"`)
}

func TestMoodleWorksheetIsFilledIn(t *testing.T) {
	class := folder(t, files{"Ada Quill_5512_assignsubmission_file/a.ipynb": full, "Bo_5513_assignsubmission_file/a.ipynb": half})
	for worksheet, want := range map[string]string{
		"\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n" +
			"Participant 5512,Ada Quill,a@example.edu,Submitted,,3.00,Yes,\"Friday, 5 March 2027, 9:05 AM\",-,\nParticipant 5513,Bo,b@example.edu,Submitted,,3.00,Yes,-,-,\nParticipant 5514,Cy,c@example.edu,No submission,,3.00,Yes,-,-,\n": `Submitted,1.5,3.00,Yes,"Friday, 5 March 2027, 9:05 AM",-,`,
		"ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback\n" +
			"Teilnehmer/in5512;Ada Quill;Abgegeben;;100,00;Ja;-;-;\nTeilnehmer/in5513;Bo;Abgegeben;;100,00;Ja;-;-;\nTeilnehmer/in5514;Cy;Keine;;100,00;Ja;-;-;\n": "Bo;Abgegeben;33,33;100,00",
	} {
		job := newJob(t, class, "due = 2027-03-04T17:00:00Z\n[late]\npercent_per_day = 50")
		job.Gradebook = file(t, "worksheet.csv", worksheet)
		ada := "graded 3"
		if strings.Contains(worksheet, "Friday") {
			ada = "graded 1.5"
		}
		requireGrades(t, job, map[string]string{"Ada Quill_5512": ada, "Bo_5513": "graded 1", "Cy_5514": "missing 0"})
		testenv.Says(t, upload(t, job.Out), want)
	}
}

func TestRostersAsPeopleSaveThem(t *testing.T) {
	for _, roster := range []string{"ada\r\nbo\r\n", "```csv\nlogin\nada\nbo\n```\n", "Class list;\n;\nName;Username\nAda Quill;ADA\nBo Fox;bo\n", "login\tfirst name\tlast name\nada\tAda\tQuill\nbo\tBo\tFox"} {
		job := newJob(t, folder(t, files{"ada.ipynb": full}), "")
		job.Roster = file(t, "roster.csv", roster)
		requireGrades(t, job, map[string]string{"ada": "graded 3", "bo": "missing 0"})
	}
}
