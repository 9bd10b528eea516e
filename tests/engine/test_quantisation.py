import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from subfit.engine.export.blocks import Blocks, quantise
from subfit.engine.export.graph import Graph, open_weights
from subfit.engine.network import Linear
from subfit.engine.runtime import Session


@given(arrays(np.float32, st.tuples(st.integers(1, 4), st.integers(1, 9)), elements=st.integers(-999, 999)))
def test_two_neighbouring_products_fit_in_16_bits(weight):
    codes, scales = quantise(weight)
    assert (np.abs(codes * scales[:, None] - weight) <= 0.501 * scales[:, None]).all()
    assert (np.abs(codes[:, :-1:2].astype(int) + codes[:, 1::2]) * 255 < 2**15).all()


def test_the_largest_products_come_out_right_on_this_processor(tmp_path):
    weight = np.repeat(np.float32([[1], [-1]]), 64, axis=1)
    with open_weights(tmp_path) as weights_file:
        graph = Graph(weights_file)
        x = graph.input("x", np.float32, ["rows", 64])
        graph.output("y", Blocks(graph, None, int8=True).linear(x, Linear(weight, None)))
    graph.save(tmp_path / "product.onnx")
    [found] = Session(tmp_path / "product.onnx").run({"x": np.ones((5, 64), np.float32)})
    np.testing.assert_allclose(found, [[64, -64]] * 5, rtol=0.01)
