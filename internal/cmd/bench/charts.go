package main

import "fmt"

// chartsSection times one figure in every format.
func chartsSection(b *bench) error {
	results, err := b.goBench("^BenchmarkOccupancy$", "./charts")
	if err != nil {
		return err
	}
	t := newTable("The occupancy chart as", "Milliseconds")
	for _, format := range []string{"png", "svg", "pdf", "html", "pptx"} {
		nanoseconds := results.median("Occupancy/"+format, "ns/op")
		t.add(format, decimal(nanoseconds/1e6, 1))
	}
	fmt.Println(t)
	return nil
}
