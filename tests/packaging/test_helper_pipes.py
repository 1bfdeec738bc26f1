import pickle
import subprocess

from desktop.processes import own_command


def test_what_a_library_prints_or_reads_does_not_disturb_a_helpers_reply(tmp_path):
    noisy = "print('noise', flush=True) or __import__('os').write(1, b'more') and __import__('os').read(0, 9) or 'é'"
    request = pickle.dumps((eval, (noisy, {})))
    ended = subprocess.run(own_command(tmp_path, "_call"), input=request, capture_output=True, check=True)
    assert pickle.loads(ended.stdout) == "é"
