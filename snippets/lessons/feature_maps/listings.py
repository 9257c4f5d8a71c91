"""What students see."""

# --8<-- [start:model]
from keras import Input, Sequential
from keras.layers import Conv2D, Dense, Dropout
from keras.layers import Flatten, MaxPooling2D

model = Sequential([Input(shape=(150, 150, 3))])
for filters in (32, 64, 128, 128):
    model.add(Conv2D(filters, 3, activation="relu"))
    model.add(MaxPooling2D(2))
model.add(Flatten())
model.add(Dropout(0.5))
model.add(Dense(512, activation="relu"))
model.add(Dense(1, activation="sigmoid"))
print("parameters:", model.count_params())
# --8<-- [end:model]

# --8<-- [start:viewer]
import numpy as np
from keras import Model

tapped = model.layers[:8]
viewer = Model(
    inputs=model.inputs[0],
    outputs=[layer.output for layer in tapped],
)


def activations_of(pixels: np.ndarray) -> list:
    batch = np.expand_dims(pixels / 255, axis=0)
    return viewer.predict(batch, verbose=0)


for maps in activations_of(np.zeros((150, 150, 3))):
    print(maps.shape)
# --8<-- [end:viewer]

# --8<-- [start:photo]
from skimage.data import data_dir
from snippets.models.photos import read_photo, square

path = f"{data_dir}/chelsea.png"  # or your own photo
pixels = square(read_photo(path), 150)
activations = activations_of(pixels)
# --8<-- [end:photo]

# --8<-- [start:own-model]
from tempfile import TemporaryDirectory
from keras.models import load_model
from snippets.models.inside import feature_maps

with TemporaryDirectory() as folder:
    saved = f"{folder}/model.keras"
    model.save(saved)
    loaded = load_model(saved, compile=False)

by_name = feature_maps(loaded, pixels[None] / 255)
print(len(by_name), "layers with feature maps")
# --8<-- [end:own-model]

# --8<-- [start:trained]
from snippets.models.photos import photo, square
from snippets.models.resnet import preprocess, resnet18

resnet = resnet18()
depths = ["stem", "stage1", "stage2", "stage3", "stage4"]
taps = {d: resnet.get_layer(f"{d}_relu").output for d in depths}
inside = Model(resnet.inputs[0], taps)

cat = square(photo("chelsea"), 224)
on_cat = inside.predict(preprocess(cat), verbose=0)
for depth in depths:
    maps = on_cat[depth][0]
    zeros = np.mean(maps == 0)
    blank = maps.max(axis=(0, 1)) == 0
    count = f"{blank.sum()} of {blank.size}"
    print(f"{depth}: {zeros:.0%} zeros, {count} blank")
# --8<-- [end:trained]

# --8<-- [start:second-photo]
coffee = square(photo("coffee"), 224)
on_coffee = inside.predict(preprocess(coffee), verbose=0)

cat_peaks = on_cat["stage4"][0].max(axis=(0, 1))
coffee_peaks = on_coffee["stage4"][0].max(axis=(0, 1))
woken = (cat_peaks == 0) & (coffee_peaks > 0)
print("blank for the cat:", np.sum(cat_peaks == 0))
print("of those, active for coffee:", woken.sum())
# --8<-- [end:second-photo]
