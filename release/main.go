// Release builds the archives of a version into dist/VERSION. Run it from the
// top of a clone:
//
//	go run ./release v1.0.0
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
)

const program = "./cmd/lyapscope"

type platform struct{ os, arch string }

var platforms = []platform{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}}

// A version becomes part of file names and of the linker's flags.
var versionForm = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	if len(os.Args) != 2 || !versionForm.MatchString(os.Args[1]) {
		log.Fatal("give one version, such as: go run ./release v1.0.0")
	}
	if err := release(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func release(version string) error {
	if _, err := os.Stat(program); err != nil {
		return fmt.Errorf("run this from the top of a clone: %w", err)
	}
	stage, err := os.MkdirTemp("", "lyapscope-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := document(stage, version); err != nil {
		return err
	}
	dist := filepath.Join("dist", version)
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, p := range platforms {
		if err := build(filepath.Join(stage, "bin", "lyapscope"), version, p); err != nil {
			return err
		}
		name := fmt.Sprintf("lyapscope-%s-%s-%s", version, p.os, p.arch)
		archive, err := pack(os.DirFS(stage), name)
		if err != nil {
			return err
		}
		path := filepath.Join(dist, name+".tar.gz")
		if err := os.WriteFile(path, archive, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), filepath.Base(path))
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o666)
}

// build links no C library, and asks for no more than each architecture's oldest processors have.
func build(path, version string, p platform, flags ...string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X lyapscope/data/version.release="+version, "-o", path)
	cmd.Args = append(append(cmd.Args, flags...), program)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1", "GOARM64=v8.0")
	_, err := output(cmd)
	return err
}

// output runs a command, whose complaints go to the terminal.
func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}

// pack returns a gzipped tar of the files, below one folder. Unlike tar.Writer.AddFS,
// it records neither the builder's account nor their umask.
func pack(files fs.FS, folder string) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	w, now := tar.NewWriter(zipped), time.Now().Truncate(time.Second)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := tar.Header{Name: path.Join(folder, name), Size: int64(len(content)), Mode: 0o644, ModTime: now}
		if path.Dir(name) == "bin" || path.Ext(name) == ".sh" {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(&header); err != nil {
			return err
		}
		_, err = w.Write(content)
		return err
	})
	err = errors.Join(err, w.Close(), zipped.Close())
	return archive.Bytes(), err
}

// completions says where each shell looks, below a prefix such as /usr/local.
var completions = map[string]string{
	"bash": "share/bash-completion/completions/lyapscope",
	"fish": "share/fish/vendor_completions.d/lyapscope.fish",
	"zsh":  "share/zsh/site-functions/_lyapscope",
}

// document puts in stage all that the platforms share: the manual, the man pages and the completions.
func document(stage, version string) error {
	tracked, err := output(exec.Command("git", "ls-files", "-z", "LICENSE", "README.md", "docs", "contrib", "data/SOURCES.md"))
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(tracked), "\x00"), "\x00") {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := place(filepath.Join(stage, "share/doc/lyapscope", name), content); err != nil {
			return err
		}
	}
	writer := filepath.Join(stage, "writer")
	if err := build(writer, version, platform{runtime.GOOS, runtime.GOARCH}, "-tags", "manual"); err != nil {
		return err
	}
	for shell, name := range completions {
		script, err := output(exec.Command(writer, "completion", shell))
		if err != nil {
			return err
		}
		if err := place(filepath.Join(stage, name), script); err != nil {
			return err
		}
	}
	pages := filepath.Join(stage, "share/man/man1")
	if err := os.MkdirAll(pages, 0o777); err != nil {
		return err
	}
	if _, err := output(exec.Command(writer, "manual", pages)); err != nil {
		return err
	}
	return os.Remove(writer)
}

func place(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}
