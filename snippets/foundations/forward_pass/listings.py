"""What students see."""

# --8<-- [start:by_numpy]
import numpy as np


def relu(z: np.ndarray) -> np.ndarray:
    return np.maximum(0, z)


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


x = np.array([1.0, 2.0])
W1 = np.array([[0.5, 0.3], [0.2, 0.4]])
b1 = np.array([0.1, 0.1])
W2 = np.array([[0.6, 0.5]])
b2 = np.array([0.2])

hidden = relu(W1 @ x + b1)
y = sigmoid(W2 @ hidden + b2)
print(hidden, y.round(3))
# --8<-- [end:by_numpy]

# --8<-- [start:by_keras]
from keras import Input, Sequential
from keras.layers import Dense

model = Sequential(
    [
        Input(shape=(2,)),
        Dense(2, activation="relu"),
        Dense(1, activation="sigmoid"),
    ]
)
model.set_weights([W1.T, b1, W2.T, b2])
print(model.predict(x[None], verbose=0).round(3))
# --8<-- [end:by_keras]

# --8<-- [start:slopes]
from keras import activations

points, h = np.array([-4.0, -1.0, 1.0, 4.0]), 0.01
for name in ["sigmoid", "tanh", "relu", "leaky_relu"]:
    f = activations.get(name)
    rise = np.asarray(f(points + h) - f(points - h))
    slopes = rise / (2 * h)
    print(f"{name:10}", *(f"{s:.3f}" for s in slopes))
# --8<-- [end:slopes]

# --8<-- [start:xor]
pairs = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
inner = pairs @ np.array([[1, 1], [1, 1]]) + [0, -1]
print("with ReLU:", relu(inner) @ [1, -2])
print("without:  ", inner @ [1, -2])
# --8<-- [end:xor]
