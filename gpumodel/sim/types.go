package sim

// Cells cannot instantiate generics, so each element type has a name of its own.
type (
	// Float32s is an array of CUDA's float.
	Float32s struct{ buffer[float32] }
	// Float64s is an array of CUDA's double.
	Float64s struct{ buffer[float64] }
	// Int32s is an array of CUDA's int.
	Int32s struct{ buffer[int32] }
	// Uint32s is an array of CUDA's unsigned.
	Uint32s struct{ buffer[uint32] }
	// Ints is an array of Go's int: 8 bytes each, like CUDA's long long.
	Ints struct{ buffer[int] }
	// Bytes is an array of CUDA's unsigned char.
	Bytes struct{ buffer[byte] }
)

// Float32s allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Float32s(name string, n int) *Float32s {
	return &Float32s{globalBuffer[float32](g, name, n)}
}

// SharedFloat32s returns the block's shared array of that name, with n elements.
func (t *Thread) SharedFloat32s(name string, n int) *Float32s {
	return sharedArray(t, name, n, func(b buffer[float32]) *Float32s { return &Float32s{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Float32s) At(site *Site) *Float32s {
	b.at(site)
	return b
}

// Float64s allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Float64s(name string, n int) *Float64s {
	return &Float64s{globalBuffer[float64](g, name, n)}
}

// SharedFloat64s returns the block's shared array of that name, with n elements.
func (t *Thread) SharedFloat64s(name string, n int) *Float64s {
	return sharedArray(t, name, n, func(b buffer[float64]) *Float64s { return &Float64s{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Float64s) At(site *Site) *Float64s {
	b.at(site)
	return b
}

// Int32s allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Int32s(name string, n int) *Int32s {
	return &Int32s{globalBuffer[int32](g, name, n)}
}

// SharedInt32s returns the block's shared array of that name, with n elements.
func (t *Thread) SharedInt32s(name string, n int) *Int32s {
	return sharedArray(t, name, n, func(b buffer[int32]) *Int32s { return &Int32s{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Int32s) At(site *Site) *Int32s {
	b.at(site)
	return b
}

// Uint32s allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Uint32s(name string, n int) *Uint32s {
	return &Uint32s{globalBuffer[uint32](g, name, n)}
}

// SharedUint32s returns the block's shared array of that name, with n elements.
func (t *Thread) SharedUint32s(name string, n int) *Uint32s {
	return sharedArray(t, name, n, func(b buffer[uint32]) *Uint32s { return &Uint32s{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Uint32s) At(site *Site) *Uint32s {
	b.at(site)
	return b
}

// Ints allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Ints(name string, n int) *Ints {
	return &Ints{globalBuffer[int](g, name, n)}
}

// SharedInts returns the block's shared array of that name, with n elements.
func (t *Thread) SharedInts(name string, n int) *Ints {
	return sharedArray(t, name, n, func(b buffer[int]) *Ints { return &Ints{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Ints) At(site *Site) *Ints {
	b.at(site)
	return b
}

// Bytes allocates n elements of global memory, which nothing has written yet.
func (g *GPU) Bytes(name string, n int) *Bytes {
	return &Bytes{globalBuffer[byte](g, name, n)}
}

// SharedBytes returns the block's shared array of that name, with n elements.
func (t *Thread) SharedBytes(name string, n int) *Bytes {
	return sharedArray(t, name, n, func(b buffer[byte]) *Bytes { return &Bytes{b} })
}

// At is for interpreters; see [Thread.At].
func (b *Bytes) At(site *Site) *Bytes {
	b.at(site)
	return b
}
