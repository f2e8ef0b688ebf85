// Builder generates the package spadesv1 from the .proto, and then builds the bot without cgo,
// which on Linux makes it static. It needs neither protoc nor a shell.
//
//	go run ./builder [-os GOOS] [-arch GOARCH] OUTPUT
package main

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"runtime"
)

func main() {
	log.SetFlags(0)
	system := flag.String("os", runtime.GOOS, "the system to build for")
	processor := flag.String("arch", runtime.GOARCH, "the processor to build for")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./builder [-os GOOS] [-arch GOARCH] OUTPUT")
	}
	output := flag.Arg(0)
	if *system == "windows" {
		output += ".exe"
	}

	if err := generateStubs(); err != nil {
		log.Fatal(err)
	}
	// The tag leaves out gRPC's tracing pages, a quarter of the program.
	build := exec.Command("go", "build", "-tags=grpcnotrace", "-buildvcs=false", "-ldflags=-s -w",
		"-o", output, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+*system, "GOARCH="+*processor)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		log.Fatal(err)
	}
}
