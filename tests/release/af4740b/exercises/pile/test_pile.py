import unittest

from pile import sommet


class Sommet(unittest.TestCase):
    def test_trois(self):
        self.assertEqual(sommet([1, 2, 3]), 3)

    def test_vide(self):
        with self.assertRaises(IndexError):
            sommet([])
