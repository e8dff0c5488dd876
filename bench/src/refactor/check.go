// Go's type checker, kept warm. For each line of input it checks the module in the current folder
// with its tests, and prints the errors and an empty line.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

var positions = token.NewFileSet()
var standard = importer.Default()

// The module's packages by import path. One that is being checked is nil.
type module struct {
	path     string
	packages map[string]*types.Package
}

func (m module) Import(name string) (*types.Package, error) {
	folder, isOwn := strings.CutPrefix(name+"/", m.path+"/")
	if !isOwn {
		return standard.Import(name)
	}
	if known, isKnown := m.packages[name]; known != nil {
		return known, nil
	} else if isKnown {
		return nil, fmt.Errorf("import cycle")
	}
	found, err := build.ImportDir(path.Clean(folder), 0)
	if err != nil {
		return nil, err
	}
	m.packages[name] = nil
	m.packages[name] = m.check(name, folder, found.GoFiles)
	return m.packages[name], nil
}

func (m module) check(name, folder string, names []string) *types.Package {
	report := func(err error) { fmt.Println(strings.Join(strings.Fields(err.Error()), " ")) }
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, path.Join(folder, name), nil, parser.SkipObjectResolution)
		if err != nil {
			report(err)
		}
		files = append(files, file)
	}
	checked, _ := (&types.Config{Importer: m, Error: report}).Check(name, positions, files, nil)
	return checked
}

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); fmt.Println() {
		m := module{input.Text(), map[string]*types.Package{}}
		filepath.WalkDir(".", func(folder string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				return nil
			}
			if entry.Name()[0] == '_' || entry.Name() == "testdata" {
				return fs.SkipDir
			}
			found, err := build.ImportDir(folder, 0)
			if _, isEmpty := err.(*build.NoGoError); isEmpty {
				return nil
			} else if err != nil {
				fmt.Println(err)
				return nil
			}
			name := path.Join(m.path, filepath.ToSlash(folder))
			m.Import(name)
			if len(found.TestGoFiles) > 0 {
				m.check(name, folder, append(found.GoFiles, found.TestGoFiles...))
			}
			if len(found.XTestGoFiles) > 0 {
				m.check(name+"_test", folder, found.XTestGoFiles)
			}
			return nil
		})
	}
}
