"""What students see."""

# --8<-- [start:encode]
import numpy as np

width, height = 400, 200
x1, y1, x2, y2 = 160, 80, 360, 140
names = ["person", "car", "traffic light"]

bx = (x1 + x2) / 2 / width
by = (y1 + y2) / 2 / height
bh = (y2 - y1) / height
bw = (x2 - x1) / width
one_hot = [name == "car" for name in names]

target = np.array([1, bx, by, bh, bw, *one_hot])
print("object:", target[0])
print("box:", target[1:5])
print("class:", target[5:])
# --8<-- [end:encode]


# --8<-- [start:loss]
def masked_loss(true: np.ndarray, guess: np.ndarray) -> float:
    errors = (guess - true) ** 2
    return errors[0] + true[0] * errors[1:].sum()


guess = np.array([0.8, 0.55, 0.55, 0.3, 0.4, 0.1, 0.8, 0.1])
empty = np.zeros(8)

print(f"car: {masked_loss(target, guess):.2f}")
print(f"empty: {masked_loss(empty, guess):.2f}")
# --8<-- [end:loss]
