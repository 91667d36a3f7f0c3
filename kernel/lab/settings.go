package lab

// Each run of JupyterLab gets a temporary folder of our settings, which is added to the folders that Jupyter searches.
// So no file of the user's is written, and a JupyterLab that is started in another way is as it was.

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

type object = map[string]any

// writeSettings fills our folder, for a Jupyter that has the given folders of its own.
func writeSettings(folder string, theirs jupyterFolders) error {
	// This keeps JupyterLab from asking a new student about its news feed.
	page := object{"disabledExtensions": object{"@jupyterlab/apputils-extension:announcements": true}}
	return errors.Join(
		writeJSON(filepath.Join(folder, "labconfig", "page_config.json"), page),
		writeJSON(filepath.Join(folder, "labconfig", "default_setting_overrides.json"), defaultSettings(theirs)),
		writeHighlighter(filepath.Join(folder, "labextensions", highlighterName)),
	)
}

// settingsVariables returns the NAME=VALUE pairs that add our folder to the user's own.
func settingsVariables(folder string) (variables []string) {
	for _, name := range []string{"JUPYTER_CONFIG_PATH", "JUPYTER_PATH"} {
		folders := append(filepath.SplitList(os.Getenv(name)), folder)
		variables = append(variables, name+"="+strings.Join(folders, string(os.PathListSeparator)))
	}
	return variables
}

// defaultSettings returns our defaults, by plug-in. What a user chooses in JupyterLab's settings wins over any default.
// But ours would win over those of the user's or an administrator's files, so we leave out what these mention.
func defaultSettings(theirs jupyterFolders) object {
	files := readDefaults(theirs)
	settings := object{}
	if !anyMentions(files, "codeCellConfig", "lineNumbers") { // Messages name lines by their numbers.
		settings["@jupyterlab/notebook-extension:tracker"] = object{"codeCellConfig": object{"lineNumbers": true}}
	}
	if !anyMentions(files, "showDocumentationPanel") { // It describes the name that is chosen in Tab's list.
		settings["@jupyterlab/completer-extension:manager"] = object{"showDocumentationPanel": true}
	}
	return settings
}

// anyMentions reports whether one of the texts has all of the keys.
func anyMentions(texts []string, keys ...string) bool {
	for _, text := range texts {
		isMissing := func(key string) bool { return !strings.Contains(text, key) }
		if !slices.ContainsFunc(keys, isMissing) {
			return true
		}
	}
	return false
}

// readDefaults returns the text of each file in which a Jupyter has defaults. Some are JSON5, so they are not parsed.
func readDefaults(theirs jupyterFolders) (texts []string) {
	var stems []string
	for _, folder := range theirs.Config {
		stems = append(stems, filepath.Join(folder, "labconfig", "default_setting_overrides"))
	}
	for _, folder := range theirs.Data {
		stems = append(stems, filepath.Join(folder, "lab", "settings", "overrides"))
	}
	for _, stem := range stems {
		paths := []string{stem + ".json", stem + ".json5"}
		more, _ := os.ReadDir(stem + ".d") // There is seldom such a folder.
		for _, file := range more {
			paths = append(paths, filepath.Join(stem+".d", file.Name()))
		}
		for _, path := range paths {
			if text, err := os.ReadFile(path); err == nil {
				texts = append(texts, string(text))
			}
		}
	}
	return texts
}

// highlighter is the extension that colours cells of CUDA C. It registers itself under highlighterName.
//
//go:embed highlighter.js
var highlighter []byte

const highlighterName = "warpbook-highlighter"

func writeHighlighter(folder string) error {
	// Browsers keep an extension's files for good, so a new script needs a new name.
	script := fmt.Sprintf("static/%.8x.js", sha256.Sum256(highlighter))
	manifest := object{
		"name":        highlighterName,
		"version":     "1.0.0",
		"description": "Colours cells of CUDA C as C++",
		"jupyterlab":  object{"extension": true, "_build": object{"load": script, "extension": "./extension"}},
	}
	return errors.Join(
		writeJSON(filepath.Join(folder, "package.json"), manifest),
		atomicfile.Write(filepath.Join(folder, script), highlighter, 0o644),
	)
}

func writeJSON(path string, value object) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, text, 0o644)
}
