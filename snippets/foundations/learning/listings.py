"""What students see."""

# --8<-- [start:three_losses]
import numpy as np
from keras import losses

cases = {
    "mean_squared_error": ([3.0, 5.0], [2.5, 6.0]),
    "binary_crossentropy": ([1.0], [0.8]),
    "categorical_crossentropy": ([0, 1, 0], [0.2, 0.7, 0.1]),
}
for name, (truth, guess) in cases.items():
    value = losses.get(name)(np.array(truth), np.array(guess))
    print(f"{name}: {value:.3f}")
# --8<-- [end:three_losses]

# --8<-- [start:tape]
import tensorflow as tf

x, y, rate = 0.5, 1.0, 0.1
start = {"w1": 0.8, "b1": 0.2, "w2": 0.6, "b2": 0.3}
params = {k: tf.Variable(np.double(start[k])) for k in start}

with tf.GradientTape() as tape:
    a1 = tf.sigmoid(params["w1"] * x + params["b1"])
    y_hat = tf.sigmoid(params["w2"] * a1 + params["b2"])
    loss = (y - y_hat) ** 2 / 2

grads = tape.gradient(loss, params)
for name, param in params.items():
    param.assign_sub(rate * grads[name])
    print(f"{name} {grads[name]:.4f} -> {param.numpy():.4f}")
# --8<-- [end:tape]

# --8<-- [start:adam_step]
from keras import Variable, ops
from keras.optimizers import Adam

initial, gradients = 0.5, [2.0, 200.0]
for gradient in gradients:
    weight = Variable(initial)
    adam = Adam()
    adam.apply([ops.array(gradient)], [weight])
    print(f"gradient {gradient}: {np.asarray(weight):.4f}")
# --8<-- [end:adam_step]

# --8<-- [start:mlp]
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

pixels, digits = load_digits(return_X_y=True)
X, X_test, labels, labels_test = train_test_split(
    pixels / 16,
    digits,
    random_state=0,
)
Y = np.eye(10)[labels]

rng = np.random.default_rng(0)
W1, b1 = rng.normal(0, 0.2, (64, 32)), np.zeros(32)
W2, b2 = rng.normal(0, 0.2, (32, 10)), np.zeros(10)


def forward(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    H = np.maximum(0, X @ W1 + b1)
    Z = H @ W2 + b2
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return H, E / E.sum(axis=1, keepdims=True)


def backward(X: np.ndarray, Y: np.ndarray) -> list[np.ndarray]:
    H, P = forward(X)
    D2 = (P - Y) / len(X)
    D1 = (D2 @ W2.T) * (H > 0)
    return [X.T @ D1, D1.sum(0), H.T @ D2, D2.sum(0)]


# --8<-- [end:mlp]

# --8<-- [start:train]
history = []
for _ in range(100):
    order = rng.permutation(len(X))
    for first in range(0, len(X), 32):
        rows = order[first : first + 32]
        found = backward(X[rows], Y[rows])
        for i, array in enumerate([W1, b1, W2, b2]):
            array -= rate * found[i]
    history.append(-np.log(forward(X)[1][Y == 1]).mean())

guesses = forward(X_test)[1].argmax(axis=1)
print(f"accuracy: {np.mean(guesses == labels_test):.2f}")
# --8<-- [end:train]

# --8<-- [start:scikit]
from sklearn.neural_network import MLPClassifier

classifier = MLPClassifier(
    hidden_layer_sizes=(32,),
    solver="sgd",
    learning_rate_init=rate,
    batch_size=32,
    momentum=0,
    tol=0.001,
    random_state=0,
).fit(X, labels)
print(f"accuracy: {classifier.score(X_test, labels_test):.2f}")
# --8<-- [end:scikit]
