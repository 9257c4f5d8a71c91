"""What students see."""

# --8<-- [start:measure]
import numpy as np

DEPTH, WIDTH = 20, 100


def gradient_sizes(kind: str, spread: float) -> list[float]:
    rng = np.random.default_rng(0)
    a = rng.normal(size=(256, WIDTH))
    kept = []
    for _ in range(DEPTH):
        W = rng.normal(0, spread, (WIDTH, WIDTH))
        if kind == "sigmoid":
            a = 1 / (1 + np.exp(-a @ W))
            kept.append((W, a * (1 - a)))
        else:
            a = np.maximum(0, a @ W)
            kept.append((W, a > 0))
    gradients = [rng.normal(size=a.shape)]
    for W, slope in reversed(kept):
        gradients.append((gradients[-1] * slope) @ W.T)
    return [g.std() / gradients[0].std() for g in gradients]


vanishing = gradient_sizes("sigmoid", 0.1)
exploding = gradient_sizes("relu", 0.3)
print(f"sigmoid: {vanishing[-1]:.0e}")
print(f"ReLU, large weights: {exploding[-1]:.0e}")
# --8<-- [end:measure]

# --8<-- [start:starts]
xavier = gradient_sizes("relu", np.sqrt(2 / (WIDTH + WIDTH)))
he = gradient_sizes("relu", np.sqrt(2 / WIDTH))
print(f"ReLU, Xavier: {xavier[-1]:.4f}")
print(f"ReLU, He: {he[-1]:.1f}")
# --8<-- [end:starts]

# --8<-- [start:normalise]
from keras.layers import BatchNormalization

batch = np.array([[1.0], [3.0], [5.0], [7.0]])
norm = BatchNormalization()
for scale in [1, 1000]:
    result = norm(batch * scale, training=True)
    print(np.asarray(result).ravel().round(2))
# --8<-- [end:normalise]

# --8<-- [start:drop]
from keras.layers import Dropout

dropout = Dropout(0.2)
ones = np.ones(10_000)
for training in (True, False):
    passed = np.asarray(dropout(ones, training=training))
    print(np.unique(passed), f"mean {passed.mean():.1f}")
# --8<-- [end:drop]

# --8<-- [start:augment]
from keras import Sequential
from keras.layers import RandomFlip, RandomRotation, RandomZoom
from skimage.data import chelsea

augment = Sequential(
    [
        RandomFlip("horizontal", seed=6),
        RandomRotation(0.06, seed=2),
        RandomZoom((-0.4, -0.1), seed=3),
    ]
)
photo = chelsea()[::2, ::2] / 255
copies = augment(np.stack([photo] * 3), training=True)
print(copies.shape)
# --8<-- [end:augment]

# --8<-- [start:stop]
from keras import Input
from keras.callbacks import EarlyStopping
from keras.layers import Dense
from keras.optimizers import Adam

rng = np.random.default_rng(0)
X = rng.normal(size=(400, 20))
y = X[:, 0] + rng.normal(size=400) > 0

model = Sequential(
    [
        Input(shape=(20,)),
        Dense(64, activation="relu"),
        Dense(1, activation="sigmoid"),
    ]
)
model.compile(Adam(0.005), loss="binary_crossentropy")
stopper = EarlyStopping(patience=10, restore_best_weights=True)
history = model.fit(
    X,
    y,
    epochs=200,
    validation_split=0.5,
    callbacks=[stopper],
    verbose=0,
).history
print("best epoch:", stopper.best_epoch + 1)
print("last epoch:", len(history["loss"]))
# --8<-- [end:stop]
