// Writes go-heap.pprof: go run -trimpath go-heap.go
package main

import (
	"os"
	"runtime"
	"runtime/pprof"
)

var cache [][]byte
var page []byte

//go:noinline
func fillCache() { cache = append(cache, make([]byte, 65536)) }

//go:noinline
func render() { page = make([]byte, 512) }

func main() {
	runtime.MemProfileRate = 4096
	for i := 0; i < 100; i++ {
		fillCache()
		for j := 0; j < 1000; j++ {
			render()
		}
	}
	runtime.GC()
	file, _ := os.Create("go-heap.pprof")
	pprof.WriteHeapProfile(file)
	file.Close()
}
