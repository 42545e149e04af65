"""Run PyTorch's kernels for the benchmarks. pytorch.h is the other side.

Requests come on the standard input, a line each. Replies go to the file
descriptor that the argument names.

    heads HEADS TOKENS DEPTH CAUSAL   q, k and v follow, as halves
    floats COUNT                      that many follow
    run KERNEL COUNT                  reply with a byte when all have ended
    fetch                             reply with the bytes of the last answers

KERNEL is PyTorch for the argmax of the floats, or else one for attention.
"""

import math
import sys
from typing import BinaryIO

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

KERNELS = {
    b"FlashAttention-2": SDPBackend.FLASH_ATTENTION,
    b"cuDNN": SDPBackend.CUDNN_ATTENTION,
}


def read(requests: BinaryIO, dtype: torch.dtype, shape: list[int]) -> torch.Tensor:
    data = bytearray(requests.read(dtype.itemsize * math.prod(shape)))
    return torch.frombuffer(data, dtype=dtype).reshape(shape).cuda()


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    for line in requests:
        verb, *words = line.split()
        if verb == b"heads":
            *shape, causal = map(int, words)
            q, k, v = (read(requests, torch.half, [1, *shape]) for _ in range(3))
        elif verb == b"floats":
            floats = read(requests, torch.float, [int(words[0])])
        elif verb == b"run" and words[0] == b"PyTorch":
            for _ in range(int(words[1])):
                out = floats.argmax()
        elif verb == b"run":
            with sdpa_kernel(KERNELS[words[0]]):
                for _ in range(int(words[1])):
                    out = scaled_dot_product_attention(
                        q, k, v, is_causal=bool(causal), scale=1
                    )
        else:
            replies.write(out.cpu().numpy().tobytes())
        if verb == b"run":
            torch.cuda.synchronize()
            replies.write(b".")
        replies.flush()


with open(int(sys.argv[1]), "wb") as pipe:
    serve(sys.stdin.buffer, pipe)
