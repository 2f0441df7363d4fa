# jpackage fills in the words in capitals.
Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: APPLICATION_DESCRIPTION
License: APPLICATION_LICENSE_TYPE
# By library, as the packages' names differ between distributions.
AutoReqProv: no
Requires: libgtk-3.so.0()(64bit), libXtst.so.6()(64bit), libXxf86vm.so.1()(64bit), libfreetype.so.6()(64bit)
Requires: libstdc++.so.6()(64bit), libz.so.1()(64bit), fontconfig
Recommends: /usr/bin/ssh, /usr/bin/xdg-open

# The runtime and the jars must arrive as they were built.
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio

%description
APPLICATION_DESCRIPTION

%install
mkdir -p %{buildroot}/opt %{buildroot}/usr/bin %{buildroot}/usr/share/applications
cp -a %{_sourcedir}/opt/driftline %{buildroot}/opt/
ln -s ../../opt/driftline/bin/driftline %{buildroot}/usr/bin/driftline
cp %{_sourcedir}/opt/driftline/lib/driftline.desktop %{buildroot}/usr/share/applications/

%files
/opt/driftline
/usr/bin/driftline
/usr/share/applications/driftline.desktop
