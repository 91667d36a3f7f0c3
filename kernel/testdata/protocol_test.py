"""Project Jupyter's kernel tests, and what they leave out, through jupyter_client."""

import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import unittest
from typing import Any

import jupyter_kernel_test
import nbformat
from jupyter_client.manager import start_new_kernel

Message = dict[str, Any]


class Standard(jupyter_kernel_test.KernelTests):
    kernel_name = "warpbook"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = 'import "fmt"\nfmt.Println("hello, world")'
    code_stderr = 'import ("fmt"; "os")\nfmt.Fprintln(os.Stderr, "oops")'
    completion_samples = [
        {"text": "appe", "matches": {"append"}},
        {"text": 'import "strings"\n"é" + strings.ToUp', "matches": {"ToUpper", "ToUpperSpecial"}},
    ]
    complete_code_samples = ["1", "func f() {}", "x := 1\nx++"]
    incomplete_code_samples = ["func f() {", "x := `a", "1 +"]
    invalid_code_samples = ["x := )", "int i = 0"]
    code_generate_error = 'panic("no")'
    code_execute_result = [{"code": "1 + 2", "result": "3"}, {"code": '"a" + "b"', "result": "ab"}]
    code_display_data = [{"code": 'Display(display.HTML("<b>x</b>"))', "mime": "text/html"}]
    code_history_pattern = "1 ? 2*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "len"


class Behaviour(unittest.TestCase):
    def setUp(self) -> None:
        self.manager, self.client = start_new_kernel(kernel_name="warpbook", stderr=subprocess.DEVNULL)
        self.addCleanup(self.manager.shutdown_kernel, now=True)
        self.addCleanup(self.client.stop_channels)

    def execute(self, code: str, **options: Any) -> tuple[Message, list[Message]]:
        seen: list[Message] = []
        reply = self.client.execute_interactive(code, output_hook=seen.append, timeout=60, **options)
        return reply["content"], [m for m in seen if m["msg_type"] != "status"]

    def result(self, code: str) -> str:
        _, outputs = self.execute(code)
        return str(outputs[-1]["content"]["data"]["text/plain"])

    def await_output(self) -> None:
        while self.client.get_iopub_msg(timeout=60)["msg_type"] != "stream":
            pass

    def test_interrupt_by_message_and_by_signal(self) -> None:
        self.execute('import "fmt"\nkept := 7')
        for interrupt in (self.manager.interrupt_kernel, lambda: self.manager.signal_kernel(signal.SIGINT)):
            self.client.execute('for { fmt.Println("flood") }')
            self.await_output()
            interrupt()
            self.assertEqual(self.client.get_shell_msg(timeout=60)["content"]["ename"], "Interrupted")
            self.assertEqual(self.result("kept"), "7")

    def test_interrupt_on_the_shell_channel(self) -> None:
        self.client.execute('println("looping"); for {}')
        self.await_output()
        self.client.shell_channel.send(self.client.session.msg("interrupt_request", {}))
        replies = {m["msg_type"]: m["content"] for m in (self.client.get_shell_msg(timeout=60) for _ in range(2))}
        self.assertEqual(replies["interrupt_reply"]["status"], "ok")
        self.assertEqual(replies["execute_reply"]["ename"], "Interrupted")

    def test_silent_cells_show_and_count_nothing(self) -> None:
        reply, outputs = self.execute("x := 1; println(x); x", silent=True, user_expressions={"y": "x + 1"})
        self.assertEqual((reply["execution_count"], outputs), (0, []))
        self.assertEqual(reply["user_expressions"]["y"]["data"]["text/plain"], "2")

    def test_a_check_sees_a_cell_that_was_edited(self) -> None:
        answer = "func blockCount(n, b int) int { return (n + b - less) / b }"
        for cell, code in (("helper", "const less = 0"), ("answer", answer), ("helper", "const less = 1")):
            request = self.client.session.msg("execute_request", {"code": code}, metadata={"cellId": cell})
            self.client.shell_channel.send(request)
            self.client.get_shell_msg(timeout=60)
        self.execute('import "github.com/warpbook/warpbook/exercises"')
        self.assertIn("✓", self.result('exercises.Check("block-count", blockCount)'))

    def test_a_cuda_program_asks_for_its_input(self) -> None:
        program = 'int main() { int a, b; printf("Two numbers: "); scanf("%d %d", &a, &b); printf("%d", a * b); }'
        lines = ["6", "7"]
        _, outputs = self.execute(program, allow_stdin=True, stdin_hook=lambda _: self.client.input(lines.pop(0)))
        self.assertEqual("".join(m["content"].get("text", "") for m in outputs), "Two numbers: 42")

        reply, _ = self.execute(program, allow_stdin=True, stdin_hook=lambda _: self.manager.interrupt_kernel())
        self.assertEqual(reply["status"], "error")
        self.assertEqual(self.result("2"), "2")

    def test_a_go_cell_asks_for_its_input(self) -> None:
        lines = ["6 7", "a name", "more"]
        typing = {"allow_stdin": True, "stdin_hook": lambda _: self.client.input(lines.pop(0))}
        self.execute('import ("bufio"; "fmt"; "os")\nvar a, b int\nfmt.Scan(&a, &b)', **typing)
        self.execute("in := bufio.NewScanner(os.Stdin)\nin.Scan()\nname := in.Text()", **typing)
        self.execute("in.Scan()", **typing)
        self.assertEqual(self.result('fmt.Sprint(a*b, ", ", name, ", ", in.Text())'), "42, a name, more")

        typing["stdin_hook"] = lambda _: self.manager.interrupt_kernel()
        reply, _ = self.execute("for { fmt.Scan(&a); b++ }", **typing)
        self.assertEqual(reply["ename"], "Interrupted")
        self.assertEqual(self.result("b"), "7")

    def test_the_card_is_that_of_the_served_notebook(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            notebook = pathlib.Path(folder, "from colab.ipynb")
            nbformat.write(nbformat.v4.new_notebook(metadata={"colab": {"gpuType": "L4"}}), notebook)
            environment = {**os.environ, "JPY_SESSION_NAME": str(notebook)}
            manager, self.client = start_new_kernel(kernel_name="warpbook", cwd=folder, env=environment)
            _, outputs = self.execute("!nvidia-smi -L")
            self.client.stop_channels()
            manager.shutdown_kernel(now=True)
        self.assertEqual(outputs[-1]["content"]["text"], "GPU 0: L4 (simulated)\n")

    def test_stop_on_error(self) -> None:
        for stop, second in ((True, "aborted"), (False, "ok")):
            self.client.execute('import "time"\ntime.Sleep(time.Second / 2); panic(1)', stop_on_error=stop)
            self.client.execute("1")
            statuses = [self.client.get_shell_msg(timeout=60)["content"]["status"] for _ in range(2)]
            self.assertEqual(statuses, ["error", second])
            self.assertEqual(self.result("2"), "2")

    def test_a_bad_signature_is_dropped(self) -> None:
        self.execute("x := 1")
        session = self.client.session
        key = session.key
        session.key = b"wrong"
        self.client.execute("x = 2")
        session.key = key
        self.assertEqual(self.result("x"), "1")

    def test_restart_forgets_variables(self) -> None:
        self.execute("x := 1")
        self.manager.restart_kernel()
        self.client.wait_for_ready(timeout=60)
        self.assertEqual(self.execute("x")[0]["evalue"], "undefined: x")

    def test_shutdown_ends_a_busy_kernel(self) -> None:
        self.client.execute("println(); for {}")
        self.await_output()
        self.assertFalse(self.client.shutdown(reply=True, timeout=60)["content"]["restart"])
        self.assertEqual(self.manager.provisioner.process.wait(60), 0)

    def test_a_long_launch_shows_progress_and_stops(self) -> None:
        self.client.execute(
            'import ("time"; "github.com/warpbook/warpbook/gpumodel"; "github.com/warpbook/warpbook/gpumodel/sim")\n'
            'sim.New(gpumodel.MustDevice("H100")).Launch(gpumodel.Launch1D(100000, 32), '
            "func(t *sim.Thread) { if t.ThreadIdx.X == 0 { time.Sleep(time.Microsecond) }; for range 9999 {} })"
        )
        while (message := self.client.get_iopub_msg(timeout=60))["msg_type"] != "update_display_data":
            self.assertNotEqual(message["msg_type"], "error", message)
        self.assertIn("%", message["content"]["data"]["text/plain"])
        self.manager.interrupt_kernel()
        self.assertEqual(self.client.get_shell_msg(timeout=60)["content"]["ename"], "Interrupted")

    def test_the_kernel_ends_when_its_front_end_dies(self) -> None:
        front_end = (
            "import os; from jupyter_client.manager import start_new_kernel\n"
            "start_new_kernel(kernel_name='warpbook'); os._exit(0)"
        )
        # The kernel inherits the pipe, so this returns only once it has gone.
        subprocess.run([sys.executable, "-c", front_end], stdout=subprocess.PIPE, timeout=60, check=True)


if __name__ == "__main__":
    unittest.main()
