package casing

import (
	"slices"
	"strings"
	"testing"
)

func TestConversions(t *testing.T) {
	for _, expected := range [][5]string{
		{"ipv6_cidr-block", "Ipv6CidrBlock", "ipv6CidrBlock", "ipv6_cidr_block", "ipv6-cidr-block"},
		{"HTTPServerV2", "HTTPServerV2", "hTTPServerV2", "http_server_v2", "http-server-v2"},
		{"__a..b_", "AB", "aB", "a_b", "a-b"},
		{"s3Bucket_2fa", "S3Bucket2fa", "s3Bucket2fa", "s3_bucket_2fa", "s3-bucket-2fa"},
		{"*", "", "", "", ""},
	} {
		name := expected[0]
		if actual := [5]string{name, Pascal(name), Camel(name), Snake(name), Kebab(name)}; actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestSafeNames(t *testing.T) {
	for _, pair := range [][2]string{
		{ASCII("café au-lait"), "cafe_au_lait"},
		{ASCII("名\xff"), "u540d_"},
		{AddPrefix("_", "2fa"), "_2fa"},
		{AddPrefix("X", ""), "X"},
		{UpperFirst("élan"), "Élan"},
		{LowerFirst("ID"), "iD"},
		{FileStem("../a-b.c"), "___a-b_c"},
		{FileStem("Aux"), "Aux_"},
		{FileStem("com1"), "com1_"},
		{FileStem("comb"), "comb"},
		{FileStem(""), "_"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, expected %q", pair[0], pair[1])
		}
	}
	long := strings.Repeat("a", 300)
	if a, b := FileStem(long+"a"), FileStem(long+"b"); a == b || len(a) != MaxStemLength {
		t.Errorf("long stems: %q and %q", a, b)
	}
}

func TestSetReservesUniqueNames(t *testing.T) {
	set := Set{IgnoreCase: true}
	set.Reserve("index", "a2")
	actual := []string{set.ReserveUnique("Index"), set.ReserveUnique("a"), set.ReserveUnique("A"), set.ReserveUnique("a")}
	if expected := []string{"Index2", "a", "A3", "a4"}; !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
