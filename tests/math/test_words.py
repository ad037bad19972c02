import numpy as np

import regcore


def test_the_table_is_wide_binary_and_balanced():
    data = regcore.datasets.pros_and_cons()
    assert data.X.shape == data.X_test.shape == (600, 1179)
    assert len(set(data.names)) == 1179
    assert set(np.unique([data.X, data.X_test])) == {0, 1}
    assert data.y.sum() == data.y_test.sum() == 300


def test_the_vocabulary_comes_from_the_training_phrases_alone():
    assert regcore.datasets.pros_and_cons().X.any(axis=0).all()


def test_names_and_labels_line_up_with_the_table():
    data = regcore.datasets.pros_and_cons()
    great = data.names.index("great")
    poor = data.names.index("poor")
    for X, y in ((data.X, data.y), (data.X_test, data.y_test)):
        assert y[X[:, great] == 1].mean() > 0.8
        assert y[X[:, poor] == 1].mean() < 0.2
