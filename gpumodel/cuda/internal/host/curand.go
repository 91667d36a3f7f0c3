package host

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/blas"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/curand"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has cuRAND's natives for host code. Package curand makes the numbers.

// cuRAND's status codes, as the header host_curand.h has them.
const (
	curandSuccess            = 0
	curandNotInitialized     = 101
	curandTypeError          = 103
	curandOutOfRange         = 104
	curandLengthNotMultiple  = 105
	curandLaunchFailure      = 201
	curandPreexistingFailure = 202
)

// Some kinds of generator, as that header numbers them. All the pseudorandom ones come first.
const (
	firstPseudorandom = 100
	mrg32k3a          = 121
	firstQuasirandom  = 200
)

type generator struct {
	lifetime
	onHost   bool // it fills host memory
	inPairs  bool // the real one makes normal numbers two at a time, and refuses an odd count
	stream   uint64
	seed     uint64
	position uint64 // of its next number; as on a card, a new seed does not move it back
}

// curandNatives returns the natives of cuRAND, by their names.
func curandNatives() map[string]native {
	keep := func(*generator, uint64) {}
	all := map[string]native{
		"curandCreateGenerator":              (*Machine).curandCreateGenerator,
		"curandCreateGeneratorHost":          (*Machine).curandCreateGeneratorHost,
		"curandDestroyGenerator":             (*Machine).curandDestroyGenerator,
		"curandSetPseudoRandomGeneratorSeed": generatorSetter((*generator).setSeed),
		"curandSetGeneratorOffset":           generatorSetter((*generator).setOffset),
		"curandSetStream":                    generatorSetter((*generator).setStream),
		"curandSetGeneratorOrdering":         generatorSetter(keep),
		"curandGenerateSeeds":                generatorSetter(keep),
	}
	for _, d := range distributions {
		all[d.call] = func(m *Machine, args []uint64) uint64 { return m.generate(d, args) }
	}
	return all
}

func (m *Machine) curandCreateGenerator(args []uint64) uint64     { return m.newGenerator(args, false) }
func (m *Machine) curandCreateGeneratorHost(args []uint64) uint64 { return m.newGenerator(args, true) }

func (m *Machine) newGenerator(args []uint64, onHost bool) uint64 {
	result := args[0]
	kind := args[1]
	switch {
	case kind < firstPseudorandom:
		return curandTypeError
	case kind >= firstQuasirandom:
		token.Refuse(m.callSite, "cuRAND's quasirandom generators are not supported by the simulator; "+
			"use `CURAND_RNG_PSEUDO_DEFAULT`")
	}
	g := &generator{onHost: onHost, inPairs: kind <= mrg32k3a}
	m.generators[m.newHandle(result, &g.lifetime)] = g
	return curandSuccess
}

// generator returns what a handle names, or nil after a finding.
func (m *Machine) generator(handle uint64) *generator {
	g := m.generators[handle]
	var life *lifetime
	if g != nil {
		life = &g.lifetime
	}
	if !m.checkLibraryHandle(life, "cuRAND generator", "curandCreateGenerator", "curandDestroyGenerator") {
		return nil
	}
	return g
}

func (m *Machine) curandDestroyGenerator(args []uint64) uint64 {
	if g := m.generators[args[0]]; g != nil && g.byReset {
		return curandSuccess
	}
	g := m.generator(args[0])
	if g == nil {
		return curandNotInitialized
	}
	g.destroyedAt = m.callLine()
	if !g.onHost {
		m.synchronize() // It frees the generator's memory on the device, which waits.
	}
	return curandSuccess
}

// generatorSetter returns a native that gives its last argument to a generator.
func generatorSetter(set func(g *generator, value uint64)) native {
	return func(m *Machine, args []uint64) uint64 {
		g := m.generator(args[0])
		if g == nil {
			return curandNotInitialized
		}
		set(g, args[len(args)-1])
		return curandSuccess
	}
}

func (g *generator) setSeed(seed uint64)     { g.seed = seed }
func (g *generator) setOffset(offset uint64) { g.position = offset }
func (g *generator) setStream(stream uint64) { g.stream = stream }

// A distribution is a call that fills an array.
type distribution struct {
	call     string
	element  blas.Element // a Float stands for an unsigned too, which takes the same room
	isNormal bool         // or log-normal
	// store puts a number at the start of data. The parameters are the call's arguments after the count.
	store func(e blas.Element, data []byte, d curand.Draw, parameters []uint64)
}

const poissonCall = "curandGeneratePoisson"

var distributions = []distribution{
	{call: "curandGenerate", store: storeBits},
	{call: poissonCall, store: storePoisson},
	{call: "curandGenerateUniform", store: storeUniform},
	{call: "curandGenerateUniformDouble", element: blas.Double, store: storeUniform},
	{call: "curandGenerateNormal", isNormal: true, store: storeNormal},
	{call: "curandGenerateNormalDouble", element: blas.Double, isNormal: true, store: storeNormal},
	{call: "curandGenerateLogNormal", isNormal: true, store: storeLogNormal},
	{call: "curandGenerateLogNormalDouble", element: blas.Double, isNormal: true, store: storeLogNormal},
}

func storeBits(_ blas.Element, data []byte, d curand.Draw, _ []uint64) {
	binary.LittleEndian.PutUint32(data, d.Uint32())
}

func storePoisson(_ blas.Element, data []byte, d curand.Draw, parameters []uint64) {
	binary.LittleEndian.PutUint32(data, d.Poisson(math.Float64frombits(parameters[0])))
}

func storeUniform(e blas.Element, data []byte, d curand.Draw, _ []uint64) { e.Store(data, d.Uniform()) }

func storeNormal(e blas.Element, data []byte, d curand.Draw, parameters []uint64) {
	e.Store(data, normal(e, d, parameters))
}

func storeLogNormal(e blas.Element, data []byte, d curand.Draw, parameters []uint64) {
	e.Store(data, math.Exp(normal(e, d, parameters)))
}

// normal draws a number with the mean and the standard deviation that the parameters hold, as elements.
func normal(e blas.Element, d curand.Draw, parameters []uint64) float64 {
	mean := e.FromBits(parameters[0])
	deviation := e.FromBits(parameters[1])
	return math.FMA(deviation, d.Normal(), mean)
}

// generate carries out a call that fills an array.
func (m *Machine) generate(d distribution, args []uint64) uint64 {
	g := m.generator(args[0])
	output := args[1]
	count := min(args[2], maxHostBytes) // No array is that large.
	parameters := args[3:]
	switch {
	case g == nil:
		return curandNotInitialized
	case m.stickyError != success && !g.onHost:
		return curandPreexistingFailure
	case d.isNormal && g.inPairs && count%2 != 0:
		m.report(sim.Launch, m.callSite,
			"`%s` was refused: it was asked for %d numbers, and it makes them in pairs.\n"+
				"The call returns `CURAND_STATUS_LENGTH_NOT_MULTIPLE`, and fills nothing.\n"+
				"Allocate and ask for %d.",
			d.call, count, count+1)
		return curandLengthNotMultiple
	case d.call == poissonCall && math.Float64frombits(parameters[0]) <= 0:
		m.report(sim.Launch, m.callSite,
			"`%s` was refused: its `lambda` is not above 0.\n"+
				"The call returns `CURAND_STATUS_OUT_OF_RANGE`, and fills nothing.\n"+
				"Pass the mean of the numbers as `lambda`.",
			d.call)
		return curandOutOfRange
	}
	if !g.onHost {
		defer m.stopClock()()
	}
	data, status := m.generatorOutput(g, d, output, count)
	draw := curand.Draw{Key: curand.Key(g.seed, 0), Position: g.position}
	for element := range slices.Chunk(data, d.element.Size()) {
		d.store(d.element, element, draw, parameters)
		draw.Position++
		if draw.Position%numbersPerStep == 0 {
			m.step(&m.callSite)
		}
	}
	g.position += count
	if !slices.Contains(m.Notes, curand.Note) {
		m.Notes = append(m.Notes, curand.Note)
	}
	return status
}

const numbersPerStep = 4

// generatorOutput returns the bytes that a call fills, or nil after a finding, and the call's status.
func (m *Machine) generatorOutput(g *generator, d distribution, output, count uint64) (data []byte, status uint64) {
	if g.onHost {
		return m.writable(output, count*uint64(d.element.Size())), curandSuccess
	}
	c := libraryCall{m: m, name: d.call}
	c.issue(g.stream)
	if c.hasBadStream() {
		return nil, curandLaunchFailure
	}
	defer c.book()
	return c.write(array{
		name:     "outputPtr",
		pointer:  output,
		Layout:   blas.Vector(d.element, int(count), 1),
		sizeCure: "The call's `n` counts numbers, while the size given to `cudaMalloc` counts bytes.",
	}).Data, curandSuccess
}
