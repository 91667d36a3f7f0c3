package session_test

import (
	"os"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/session"
)

const (
	rollCall = `#include <stdio.h>
__global__ void roll() { printf("thread %d\n", threadIdx.x); }
int main() {
	roll<<<1, 2>>>();
	cudaDeviceSynchronize();
}
`
	twoThreads = "thread 0\nthread 1\n"
	writeRoll  = "%%writefile roll.cu\n" + rollCall
	buildRoll  = "!nvcc roll.cu -o roll"

	capability = `int main() {
	cudaDeviceProp p;
	cudaGetDeviceProperties(&p, 0);
	printf("%d.%d", p.major, p.minor);
}
`
	writeDoubler = `%%writefile double.cu
int main() {
	int n;
	while (scanf("%d", &n) == 1) printf("%d\n", 2 * n);
}
`
	writeTwice = "%%writefile twice.cu\nint twice(int n) { return 2 * n; }"
	callTwice  = "int twice(int n);\nint main() { printf(\"%d\", twice(21)); }"
)

// A story is some cells, and what the last of them does. The others must succeed.
type story struct {
	cells   []string
	prints  string // all of its standard output
	remarks string // a part of what the simulator says beside that
	fails   string // a part of its error, or "" if it succeeds
}

func tell(t *testing.T, stories map[string]story) {
	for name, s := range stories {
		t.Run(name, func(t *testing.T) {
			f := newFrontEnd(t)
			f.session.Configure(session.Setup{FilesInMemory: true})
			for i, cell := range s.cells {
				f.execute(cell)
				failure, _ := f.reply.Content["evalue"].(string)
				mustFail := i == len(s.cells)-1 && s.fails != ""
				if mustFail != (failure != "") {
					t.Fatalf("cell %d ended with %q\n%s", i+1, failure, f.printed("stderr"))
				}
				if mustFail {
					testenv.Says(t, failure, s.fails)
				}
			}
			expect(t, f.printed("stdout"), s.prints)
			testenv.Says(t, f.remarks(), s.remarks)
		})
	}
}

func TestBuildingWithCommands(t *testing.T) {
	tell(t, map[string]story{
		"plain": {cells: []string{writeRoll, buildRoll, "!./roll"}, prints: twoThreads},
		"usual options": {
			cells: []string{writeRoll, `# Build it.
!/usr/local/cuda/bin/nvcc -O3 -std=c++17 -gencode arch=compute_75,code=sm_75 -lcurand -l m \
    -Xcompiler "-Wall,-O2" -Xptxas -v -I/usr/local/cuda/include /content/roll.cu && ./a.out`},
			prints:  twoThreads,
			remarks: "how many registers",
		},
		"run at once": {cells: []string{writeRoll, "!nvcc -run roll.cu"}, prints: twoThreads, remarks: "simulator"},
		"headers and macros": {
			cells: []string{
				"%%writefile include/n.h\n#define N (M + 1)",
				"%%writefile n.cpp\n#include <n.h>\nint main(int, char **v) { printf(\"%d %s\", N, v[1]); }",
				"%%shell\ng++ -I include -DM=4 n.cpp -o n\n./n 'a b'",
			},
			prints: "5 a b",
		},
		"objects": {
			cells: []string{
				writeTwice,
				"%%writefile main.cu\n" + callTwice,
				"!nvcc -dc twice.cu main.cu\n!nvcc *.o -o x && ./x\n!rm -rf *.o; ls *.o",
			},
			prints:  "42",
			remarks: "*.o",
		},
		"objects with their own macros": {
			cells: []string{
				"%%writefile f.cu\nint f() { return N; }",
				"%%writefile main.cu\nint f();\nint main() { printf(\"%d %d\", f(), N); }",
				"!nvcc -dc -DN=1 f.cu; nvcc -dlink f.o -o link.o; nvcc -DN=2 main.cu f.o link.o -run",
			},
			prints: "1 2",
		},
		"lists of macros": {
			cells: []string{
				"%%writefile l.cpp\nint main() { printf(\"%d %d;\", PAIR); }",
				`!nvcc '-DA=1,B=2,FIRST(x,y)=x,PAIR=FIRST(A,B)\,B' l.cpp -run; g++ -DPAIR=3,4 l.cpp; ./a.out`,
			},
			prints: "1 2;3 4;",
		},
		"OpenMP": {cells: []string{writeRoll, buildRoll + " -Xcompiler -fopenmp"}, remarks: "on one thread"},
		"not -o": {cells: []string{writeRoll, "!nvcc roll.cu -odir out"}, fails: "the option -odir"},
		"a stale object": {
			cells: []string{writeRoll, "!nvcc -c roll.cu", "%%writefile -a roll.cu\n// more", "!nvcc roll.o"},
			fails: "roll.cu has changed",
		},
		"a mistake": {
			cells: []string{"%%writefile bad.cu\nint main() {\n\treturn y;\n}", "!nvcc bad.cu && echo built"},
			fails: "bad.cu:2:",
		},
		"a mistake that the line passes over": {
			cells:   []string{"%%writefile bad.cu\nint x = y;", "!nvcc bad.cu || echo failed"},
			prints:  "failed\n",
			remarks: "int x = y;",
		},
		"no stale program": {
			cells: []string{writeRoll, buildRoll, "%%writefile roll.cu\n?", buildRoll + " || true", "!./roll"},
			fails: "no such program",
		},
		"no main":        {cells: []string{writeTwice, "!nvcc twice.cu"}, fails: "no `main`"},
		"no source":      {cells: []string{"!nvcc absent.cu"}, fails: "there is no file absent.cu"},
		"over a source":  {cells: []string{writeRoll, "!nvcc roll.cu -o roll.cu"}, fails: "is a source file"},
		"unknown option": {cells: []string{writeRoll, "!nvcc -funsigned-char roll.cu"}, fails: "-funsigned-char"},
		"PTX":            {cells: []string{writeRoll, "!nvcc -ptx roll.cu"}, fails: "no PTX"},
	})
}

func TestRunningWithCommands(t *testing.T) {
	const writeStatus = "%%writefile s.cu\nint main() { return 3; }"
	tell(t, map[string]story{
		"input and output": {
			cells:  []string{writeDoubler, `!nvcc double.cu -o d; echo -e "1\n2" | ./d > out.txt; ./d < out.txt`},
			prints: "4\n8\n",
		},
		"its name": {
			cells: []string{
				"%%writefile n.cu # mine\nint main(int, char **v) { puts(v[0]); }",
				"!nvcc n.cu -o x; ./x",
			},
			prints: "./x\n",
		},
		"looking for a command": {
			cells:  []string{"!export PATH=/bin; command -v nvcc; type env || echo none; command -v echo"},
			prints: "/usr/bin/nvcc\nnone\necho\n",
		},
		"no keyboard": {cells: []string{writeDoubler, "!nvcc -run double.cu"}, remarks: "nobody can type"},
		"files in a subfolder": {
			cells: []string{"!mkdir src; echo 7 > n.txt", "%cd src", `int main() {
	int n;
	fscanf(fopen("/content/n.txt", "r"), "%d", &n);
	FILE *out = fopen("m.txt", "w");
	fprintf(out, "%d\n", n + 1);
	fclose(out);
}`, "!pwd; cat /content/src/m.txt"},
			prints: "/content/src\n8\n",
		},
		"a status":          {cells: []string{writeStatus, "!nvcc s.cu; ./a.out; echo $?; ./a.out"}, prints: "3\n"},
		"a script's status": {cells: []string{writeStatus, "%%bash\nnvcc s.cu\n./a.out"}, fails: "status 3"},
		"a script file": {
			cells: []string{
				"%%writefile a.sh\n#!/bin/bash\necho $1 $N",
				"%env N=2\n!chmod +x a.sh; ./a.sh 1; sh a.sh",
			},
			prints: "1 2\n2\n",
		},
		"a profiler": {
			cells:   []string{writeRoll, buildRoll, "!nsys profile --stats=true -o roll ./roll"},
			prints:  twoThreads,
			remarks: "measures no times",
		},
		"a sanitizer": {
			cells: []string{
				"%%writefile o.cu\n__global__ void k(int *v) { v[9] = 1; }\n" +
					"int main() { int *v; cudaMalloc(&v, 4); k<<<1, 1>>>(v); }",
				"!nvcc o.cu; compute-sanitizer --tool memcheck ./a.out > /dev/null 2>&1",
			},
			remarks: "v[9] = 1",
		},
		"a variable": {
			cells:   []string{"%%writefile v.cu\nint main() { getenv(\"N\"); }", "!nvcc v.cu -ov; N=4 timeout 5 ./v"},
			remarks: "does not find N",
		},
		"no slash":       {cells: []string{writeRoll, buildRoll, "!roll"}, fails: "write ./roll"},
		"a real program": {cells: []string{"!/usr/bin/env id"}, fails: "no real program is started"},
		"bad syntax":     {cells: []string{`!echo "open`}, fails: "closing quote"},
		"setting up": {
			cells: []string{`!sudo apt-get install -y cuda-toolkit-12-4
!dpkg -l | grep cuda- | awk '{print $2}' | xargs -n1 dpkg --purge
!ln -s /usr/local/cuda-10.1 /usr/local/cuda
!python --version
from google.colab import drive
drive.mount('/content/drive')
uploaded = files.upload()  # Choose the data.
os.environ['PATH'] += ':/usr/local/cuda/bin'
cd /content/drive/MyDrive/Colab Notebooks
pip install nvcc4jupyter
%load_ext nvcc4jupyter
!echo ready`},
			prints:  "ready\n",
			remarks: "Skipped `pip install nvcc4jupyter`",
		},
	})
}

func TestThePluginsCells(t *testing.T) {
	tell(t, map[string]story{
		"cu":       {cells: []string{"#@title Roll\n%%cu\n" + rollCall}, prints: twoThreads},
		"no magic": {cells: []string{rollCall}, prints: twoThreads},
		"plain C": {
			cells:  []string{"%load_ext nvcc4jupyter", "int twice(int n) { return 2 * n; }"},
			prints: "cell 2 compiled; it has no kernel. Add a main to run it.\n",
		},
		"lines": {cells: []string{"# one\n%%cu\nint x = y;"}, fails: "cell 1:3:"},
		"options": {
			cells: []string{`%%cuda -t -a "--set full" -c "-I /absent -D N=3"
int main() { printf("%d", N); }`},
			prints:  "3",
			remarks: "measures no times",
		},
		"defaults": {
			cells: []string{
				"from nvcc4jupyter import set_defaults",
				"set_defaults(compiler_args='-arch=sm_80 -O3', profiler_args=\"\")",
				"%%cuda\n" + capability,
			},
			prints: "8.0",
		},
		"groups": {
			cells: []string{
				"%%cuda_group_save -n \"n.h\" -g \"shared\"\n#define N 2",
				"%%cuda_group_save -n twice.cu -g g\n#include \"n.h\"\nint twice(int n) { return N * n; }",
				"%%cuda_group_save --name main.cu --group g\n" + callTwice,
				`%cuda_group_run -g "g" --compiler-args "-O2"`,
			},
			prints: "42",
		},
		"a deleted group": {
			cells: []string{
				"%%cuda_group_save -n a.cu -g g\n" + rollCall,
				"%cuda_group_delete -g g\n%cuda_group_run -g g",
			},
			fails: "has no .cu file",
		},
		"the first version": {
			cells: []string{
				"%%cuda --name roll.cu --compile true\n" + rollCall,
				"!nvcc -o /content/src/roll /content/src/roll.cu\n!/content/src/roll\n%%cuda_run",
			},
			prints: twoThreads + twoThreads,
		},
	})
}

func TestTheCard(t *testing.T) {
	const plugin = "%load_ext nvcc4jupyter"
	const write = "%%writefile c.cu\n" + capability
	tell(t, map[string]story{
		"ours":     {cells: []string{"%%cuda\n" + capability}, prints: "9.0"},
		"Colab's":  {cells: []string{plugin, "%%cuda\n" + capability}, prints: "7.5"},
		"named":    {cells: []string{plugin, "%%cuda --device=Tesla V100 --profile\n" + capability}, prints: "7.0"},
		"by -arch": {cells: []string{write, "!nvcc -arch=sm_80 -run c.cu"}, prints: "8.0"},
		"older":    {cells: []string{plugin, write, "!nvcc -arch sm_37 -run c.cu"}, prints: "7.5"},

		"one of several": {
			cells:   []string{"%%cuda --device 3060\n" + capability},
			prints:  "8.6",
			remarks: "Laptop GPU",
		},
		"pasted": {
			cells: []string{
				"%%writefile card.txt\nGPU 0: NVIDIA L4 (UUID: GPU-1)",
				"%%cuda --device card.txt\n" + capability,
			},
			prints: "8.9",
		},
		"no paste": {cells: []string{"%%cuda --device card.txt\n" + capability}, fails: "cannot read card.txt"},
		"newer": {
			cells:   []string{plugin, write, "!nvcc -arch=sm_89 -run c.cu"},
			prints:  "8.9",
			remarks: "T4 does not",
		},
		"asked for": {
			cells:   []string{plugin, "!nvidia-smi --query-gpu=name,compute_cap,power.draw --format=csv,noheader"},
			prints:  "Tesla T4, 7.5, [N/A]\n",
			remarks: "simulated",
		},
	})
}

func TestPython(t *testing.T) {
	tell(t, map[string]story{
		"real":            {cells: []string{"!echo 1\nimport numpy"}, prints: "1\n", fails: "`import numpy`"},
		"after a comment": {cells: []string{"x := 1", "# more\nx = 2"}, fails: "This cell is Python"},
		"a hint": {
			cells:   []string{"%load_ext nvcc4jupyter", "x = 2"},
			remarks: "Python",
			fails:   "undefined: x",
		},
		"a string to a file": {
			cells: []string{
				"code = \"\"\"a\\\\n \\\"\"\" \\d \\101\\x42\\\n\\t\n\"\"\"\nraw = r'''\\n'''",
				"with open('a', 'w') as f:\n    f.write(code)\nwith open(\"b\", \"w\") as f: f.write(raw)\n!cat a b",
			},
			prints: "a\\n \"\"\" \\d AB\t\n\\n",
		},
		"a string that is worked on": {cells: []string{`code = """a""".upper()`}, fails: "Python"},
	})
}

func TestOtherWaysToWriteGo(t *testing.T) {
	const program = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ran\") }\n"
	tell(t, map[string]story{
		"a program":      {cells: []string{program}, prints: "ran\n"},
		"main is called": {cells: []string{program + "main()"}, prints: "ran\n"},
		"main is old":    {cells: []string{program, "x := 1"}, prints: ""},
		"a method":       {cells: []string{"type T int\nfunc (T) main() { panic(1) }"}},
		"GoNB": {
			cells:  []string{"n := 1\nfunc wave() { fmt.Print(n) }\n\n%%\nn := 2\ndefer wave()\nfmt.Print(n)\nreturn"},
			prints: "21",
		},
		"arguments":   {cells: []string{"%args a \"b c\"\n%main\nfmt.Print(len(os.Args), os.Args[2])"}, prints: "3b c"},
		"a variable":  {cells: []string{"%env WAVE=1\n%env WAVE=2\n%%\nfmt.Print(os.Getenv(`WAVE`))"}, prints: "2"},
		"in a string": {cells: []string{"import \"fmt\"\nfmt.Print(`\n%%\n`)"}, prints: "\n%%\n"},
	})

	if _, isSet := os.LookupEnv("WAVE"); isSet {
		t.Error("the variable outlasted its cell")
	}

	f := newFrontEnd(t)
	f.execute("const ls = true")
	f.execute("!ls")
	testenv.Says(t, f.shown("execute_result"), `"false"`)
}

func TestACheckTakesHelpersFromAWrittenFile(t *testing.T) {
	f := newFrontEnd(t)
	f.session.Configure(session.Setup{FilesInMemory: true})
	f.execute("%%writefile up.cuh\n__host__ __device__ int up(int n, int b) { return (n + b - 1) / b; }")
	f.execute("%%cuda --check block-count\n#include \"up.cuh\"\nint blockCount(int n, int b) { return up(n, b); }")
	testenv.Says(t, f.shown("execute_result"), "✓")
}

func TestCaptureDropsOutput(t *testing.T) {
	f := newFrontEnd(t)
	f.execute("%%capture\n!pip install nvcc4jupyter\n!echo hidden")
	if strings.Contains(strings.Join(f.publishedTypes(), " "), "stream") {
		t.Error("it printed", f.printed("stdout"), f.printed("stderr"))
	}
	f.execute("!echo shown")
	expect(t, f.printed("stdout"), "shown\n")
}
