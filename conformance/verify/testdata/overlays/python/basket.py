import pulumi

from .till import Till


class Basket(pulumi.ComponentResource):
    till = Till
