import network_file
import pytest
import torch
from convolution import convolve, plain
from model import Network


@pytest.mark.parametrize(("side", "inputs", "outputs"), [(19, 48, 48), (9, 32, 48), (7, 24, 8), (25, 8, 32)])
def test_the_c_convolution_and_its_gradients_match_pytorch(side, inputs, outputs):
    torch.manual_seed(1)
    shapes = [(5, side, side, inputs), (5, inputs), (3, 3, inputs, outputs), (5, side, side, outputs)]
    arguments = [torch.randn(shape, requires_grad=True) for shape in shapes]
    upstream = torch.randn(shapes[3])
    fast, slow = convolve(*arguments), plain(*arguments)
    gradients = [torch.autograd.grad(y, arguments, upstream) for y in (fast, slow)]
    for got, want in [(fast, slow), *zip(*gradients, strict=True)]:
        assert (got - want).abs().max() < 1e-4 * want.abs().max()


def test_a_written_network_reads_back_the_same(tmp_path):
    net = Network(3, 32)
    for parameter in net.parameters():
        torch.nn.init.normal_(parameter)
    network_file.write(net, 123, tmp_path / "net.bin")
    again, samples = network_file.read(tmp_path / "net.bin")
    assert samples == 123
    torch.testing.assert_close(again.state_dict(), net.state_dict(), rtol=0, atol=0)
